import { NAMESPACES } from '../checks/selectors/target.ts';
import type { EntryChange } from '../cluster/watched-view.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { Entry, View } from '../inventory/view.ts';
import { OpenQueries } from './open-queries.ts';
import { type Lack, lackOf, type Trace } from './trace.ts';

/** Past this many objects, listing their kind again is cheaper than remembering and reading each. */
export const MAX_DEPENDENTS = 200;

/** Which objects of one kind a change in the inventory may give another verdict. Objects go by their keys. */
export class Dependents {
  /** Most entries have one dependent, which is stored bare to save memory. */
  readonly #byEntry = new Map<Entry, string | string[]>();
  readonly #open = new Map<string, OpenQueries>();
  readonly #lacking = new Map<string, { view: View; lack: Lack }>();

  /** Queries are kept for an object whose findings are shown, which bounds them. */
  record(key: string, trace: Trace, isShown: boolean): void {
    this.forget(key);
    for (const entry of trace.found) this.#link(entry, key);
    for (const [view, lack] of trace.lacking) {
      if (!(isShown && lack === 'empty') && !this.#lacking.has(view.id)) this.#lacking.set(view.id, { view, lack });
    }
    if (isShown) for (const entry of trace.sampled) this.#link(entry, key);
    // An open query may keep its trace alive.
    trace.found.clear();
    trace.sampled.clear();
    trace.onLateFind = (entry) => this.#link(entry, key);
    for (const [viewId, queries] of trace.unanswered) {
      // A Namespace that the watch has yet to bring gets the benefit of the doubt, which must not outlast the wait.
      if (!isShown && viewId !== NAMESPACES.id) continue;
      const open = this.#open.get(viewId) ?? new OpenQueries();
      this.#open.set(viewId, open);
      open.add(key, queries);
    }
  }

  /** Its links from entries stay until `reset`. They can only cause a needless read. */
  forget(key: string): void {
    for (const open of this.#open.values()) open.forget(key);
  }

  /** Before every object is recorded again. */
  reset(): void {
    this.#byEntry.clear();
    this.#lacking.clear();
  }

  /** More than MAX_DEPENDENTS keys mean that there may be others. */
  affectedBy({ view, before, after, bringsNewKey }: EntryChange): string[] {
    const keys = [(before && this.#byEntry.get(before)) ?? []].flat();
    if (before) this.#byEntry.delete(before);
    return after ? [...keys, ...(this.#open.get(view.id)?.answeredBy(after, bringsNewKey) ?? [])] : keys;
  }

  /** Whether a view that was empty or unreadable is no longer so, as when the first possible parent appears. */
  async hasNewView(inventory: Inventory): Promise<boolean> {
    for (const { view, lack } of this.#lacking.values()) if (lackOf(await inventory.read(view)) !== lack) return true;
    return false;
  }

  #link(entry: Entry, key: string): void {
    const held = this.#byEntry.get(entry) ?? key;
    if (typeof held === 'string') this.#byEntry.set(entry, held === key ? key : [held, key]);
    else if (held.length <= MAX_DEPENDENTS && !held.includes(key)) held.push(key);
  }
}
