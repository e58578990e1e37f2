import { type FieldPath, parsePath, valueAt } from '../model/field-path.ts';
import { groupOf } from '../model/kind.ts';
import { isRecord, type KubeObject } from '../model/kube-object.ts';
import { shapeProblem } from '../model/object-shape.ts';
import { readDocuments } from './documents.ts';
import { Manifest, type ManifestError } from './manifest.ts';
import { type Located, locate } from './passage.ts';

export interface ParsedFile {
  manifests: Manifest[];
  errors: ManifestError[];
  /** False when nothing in the file looks meant for a cluster, as with Helm values or a package.json. */
  meantAsManifest: boolean;
  /** True for what `kubectl get` prints when it finds nothing. */
  isEmptyList: boolean;
}

const MAX_ERRORS = 20;
const KUSTOMIZE_GROUP = 'kustomize.config.k8s.io';
const KIND_FIELD = /\bkind["']?\s*:/;
const API_VERSION_FIELD = /\bapiVersion["']?\s*:/;

/** The objects in one file's text, with Lists opened. Namespaces are as written. */
export function parseManifests(file: string, text: string): ParsedFile {
  const { values, faults } = readDocuments(text);
  const opened = values.flatMap(openLists);
  const parsed: ParsedFile = {
    manifests: [],
    errors: faults.map(({ line, message }) => ({ file, line, message })),
    meantAsManifest: faults.length > 0 && KIND_FIELD.test(text) && API_VERSION_FIELD.test(text),
    isEmptyList: opened.length === 0 && values.some(({ value }) => isList(value)),
  };
  for (const located of opened) {
    if (isKustomization(located.value)) continue;
    parsed.meantAsManifest ||= resemblesManifest(located.value);
    const problem = listProblem(located.value) ?? shapeProblem(located.value);
    if (!problem) parsed.manifests.push(new Manifest(file, located as Located<KubeObject>));
    else if (parsed.errors.length < MAX_ERRORS) {
      const { line } = locate(located, fieldIn(problem));
      parsed.errors.push({ file, line, message: `not a Kubernetes object: ${problem}` });
    }
  }
  parsed.errors.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return parsed;
}

function openLists(located: Located): Located[] {
  const { value, passage, path } = located;
  if (Array.isArray(value)) {
    return value.flatMap((item, position) => openLists({ value: item, passage, path: [...path, position] }));
  }
  if (!isList(value)) return [located];
  if (value.items === null) return [];
  // The API's own lists, such as a ServiceList, leave these out of their items.
  const type = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -'List'.length) };
  const items = value.items.map((item) => (isRecord(item) && !item.kind && type.kind ? { ...type, ...item } : item));
  const own = located.items;
  if (own) return own.flatMap((item, position) => openLists({ value: items[position], passage: item, path: [0] }));
  return openLists({ value: items, passage, path: [...path, 'items'] });
}

function isList(value: unknown): value is { apiVersion: unknown; kind: string; items: unknown[] | null } {
  if (!isRecord(value) || typeof value.kind !== 'string' || !value.kind.endsWith('List')) return false;
  return value.items === null || Array.isArray(value.items);
}

/** kubectl takes such a list for one object with no name, and refuses it. */
function listProblem(value: unknown): string | undefined {
  if (!isRecord(value) || !Array.isArray(value.items) || valueAt(value, ['metadata', 'name'])) return undefined;
  return 'kind must end in "List" for its items to be read';
}

function isKustomization(value: unknown): boolean {
  return isRecord(value) && typeof value.apiVersion === 'string' && groupOf(value.apiVersion) === KUSTOMIZE_GROUP;
}

/** Chart.yaml has an apiVersion and a kubeconfig has a kind too. A manifest with one field misspelt has more. */
function resemblesManifest(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const typed = Number('apiVersion' in value) + Number('kind' in value);
  return (typed > 0 && 'metadata' in value) || (typed === 2 && ('spec' in value || 'data' in value));
}

/** A shape problem starts with the field at fault, unless its key had to be cut short or escaped. */
function fieldIn(problem: string): FieldPath {
  return parsePath(/^[\w.]*(?:\["[\w./-]*"\])?/.exec(problem)?.[0] ?? '');
}
