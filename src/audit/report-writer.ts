import type { ApiClient } from '../cluster/api-client.ts';
import { apiPath } from '../cluster/api-path.ts';
import type { Discovery } from '../cluster/discovery.ts';
import { listPages } from '../cluster/list-pages.ts';
import { digest } from '../model/digest.ts';
import { labelValue, namespaceOf } from '../model/kube-object.ts';
import type { Fault, Faults } from './faults.ts';
import { byNamespace, reportContent } from './report-content.ts';

const API_VERSION = 'openreports.io/v1alpha1';
const REPORTS = { apiVersion: API_VERSION, kind: 'Report', resource: 'reports' };
const CLUSTER_REPORTS = { apiVersion: API_VERSION, kind: 'ClusterReport', resource: 'clusterreports' };
const NAME = 'kubevet';
const MANAGED_BY = 'app.kubernetes.io/managed-by';
const DIGEST = 'kubevet.dev/digest';
/** How soon a Report that someone deleted comes back. */
const VERIFY_MS = 5 * 60_000;

type ReportKind = typeof REPORTS;

/** One Report for each namespace with findings, and one ClusterReport. It writes only what differs from the stored one. */
export class ReportWriter {
  readonly #api: ApiClient;
  readonly #discovery: Discovery;
  #written: { state: string; at: number } | undefined;

  constructor(api: ApiClient, discovery: Discovery) {
    this.#api = api;
    this.#discovery = discovery;
  }

  /** A Report that cannot be written does not hold up the others. The first error is thrown at the end. */
  async write(kinds: readonly Faults[], signal: AbortSignal): Promise<void> {
    const served = [REPORTS, CLUSTER_REPORTS].filter(({ kind }) => this.#discovery.find(`${kind}.openreports.io`));
    const state = `${this.#discovery.version} ${kinds.map(({ version }) => version)}`;
    if (served.length === 0 || (state === this.#written?.state && Date.now() - this.#written.at < VERIFY_MS)) return;
    const wanted = byNamespace(kinds.map(({ all }) => all));
    const errors: unknown[] = [];
    for (const kind of served) {
      const stored = await this.#storedDigests(kind, signal);
      const namespaces = [...wanted.keys()].filter((namespace) => (namespace === '') === (kind === CLUSTER_REPORTS));
      for (const namespace of new Set([...namespaces, ...stored.keys()])) {
        signal.throwIfAborted();
        await this.#store(kind, namespace, wanted.get(namespace), stored.get(namespace)).catch((error) =>
          errors.push(error),
        );
      }
    }
    if (errors.length > 0) throw errors[0];
    this.#written = { state, at: Date.now() };
  }

  async #storedDigests(kind: ReportKind, signal: AbortSignal): Promise<Map<string, string | undefined>> {
    const digests = new Map<string, string | undefined>();
    const options = { labelSelector: `${MANAGED_BY}=${NAME}`, fieldSelector: `metadata.name=${NAME}` };
    for await (const { items } of listPages(this.#api, kind, { ...options, metadataOnly: true, signal })) {
      for (const report of items) digests.set(namespaceOf(report), labelValue(report.metadata.annotations, DIGEST));
    }
    return digests;
  }

  async #store(kind: ReportKind, namespace: string, faults: Fault[] | undefined, storedDigest?: string): Promise<void> {
    const path = apiPath(kind, namespace, NAME);
    if (!faults) return void (await this.#api.find({ method: 'DELETE', path }));
    const content = reportContent(faults);
    const annotations = { [DIGEST]: digest(content) };
    if (annotations[DIGEST] === storedDigest) return;
    const metadata = { name: NAME, labels: { [MANAGED_BY]: NAME }, annotations };
    await this.#api.apply(path, { apiVersion: kind.apiVersion, kind: kind.kind, metadata, ...content });
  }
}
