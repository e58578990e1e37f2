import { type FieldPath, parsePath } from '../model/field-path.ts';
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
}

const MAX_ERRORS = 20;
const KUSTOMIZE_GROUP = 'kustomize.config.k8s.io';
const KIND_FIELD = /\bkind["']?\s*:/;
const API_VERSION_FIELD = /\bapiVersion["']?\s*:/;

/** The objects in one file's text, with Lists opened. Namespaces are as written. */
export function parseManifests(file: string, text: string): ParsedFile {
  const { values, faults } = readDocuments(text);
  const parsed: ParsedFile = {
    manifests: [],
    errors: faults.map(({ line, message }) => ({ file, line, message })),
    meantAsManifest: faults.length > 0 && KIND_FIELD.test(text) && API_VERSION_FIELD.test(text),
  };
  for (const located of values.flatMap(openLists)) {
    if (isKustomization(located.value)) continue;
    parsed.meantAsManifest ||= resemblesManifest(located.value);
    const problem = shapeProblem(located.value);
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
  if (!isRecord(value) || typeof value.kind !== 'string' || !value.kind.endsWith('List')) return [located];
  if (value.items === null) return [];
  if (!Array.isArray(value.items)) return [located];
  // The API's own lists, such as a ServiceList, leave these out of their items.
  const type = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -'List'.length) };
  const items = value.items.map((item) => (isRecord(item) && !item.kind && type.kind ? { ...type, ...item } : item));
  const own = located.items;
  if (own) return own.flatMap((item, position) => openLists({ value: items[position], passage: item, path: [0] }));
  return openLists({ value: items, passage, path: [...path, 'items'] });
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
