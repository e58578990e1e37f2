import { isDeepStrictEqual } from 'node:util';
import { seeded } from '../../harness/seeded.ts';
import { handle, isStripped, LAST_APPLIED, STAMP } from './objects.ts';
import { KINDS } from './twin-kinds.ts';
import { APPLIES, CREATES, UPDATES } from './twin-writes.ts';

/** No webhook of kubevet's sees this namespace. */
export const UNTOUCHED = 'kube-system';

export class Divergence extends Error {}

function randomFrom(seed) {
  const { below, pick } = seeded(seed);
  return { pick, chance: (share) => below(1000) < share * 1000 };
}

function sideOf(cluster, object, namespace) {
  return {
    ...handle(cluster.api, { ...object, metadata: { name: object.metadata.name, namespace } }),
    async kubectl(args, input) {
      const { code, stderr } = await cluster.kubectl([...args, '-n', namespace], input);
      if (code !== 0) throw new Error(stderr.replace(/^Warning:.*\n/gm, ''));
    },
  };
}

/** The object that kubevet may strip, and its twin. */
export function sidesOf(cluster, object) {
  return ['default', UNTOUCHED].map((namespace) => sideOf(cluster, object, namespace));
}

/** Anything but a conflict or an invalid object is a fault of the test or of the webhook. */
function refusalOf(error) {
  if (/Apply failed with \d+ conflict/.test(error.message)) return 'conflict';
  if (error.status === 422 || /is invalid/.test(error.message)) return 'invalid';
  throw error;
}

export function dataOf({ metadata: { labels, annotations, finalizers }, ...content }) {
  const { [STAMP]: _, ...own } = annotations ?? {};
  if (own[LAST_APPLIED]) own[LAST_APPLIED] = own[LAST_APPLIED].replace(/"namespace":"[-\w]+"/, '');
  return { ...content, labels, annotations: own, finalizers };
}

function differences(ours, twin, path = '') {
  if (isDeepStrictEqual(ours, twin)) return [];
  if (!(ours instanceof Object && twin instanceof Object)) {
    return [`${path}: ${JSON.stringify(ours)?.slice(0, 200)}, but on the twin ${JSON.stringify(twin)?.slice(0, 200)}`];
  }
  return Object.keys({ ...ours, ...twin }).flatMap((key) => differences(ours[key], twin[key], `${path}.${key}`));
}

/** An object that kubevet may strip, and its twin, which take the same random writes. */
export class Pair {
  history = [];
  stripped = false;

  constructor(cluster, seed, tally, prefix = 'twin') {
    const kind = KINDS[seed % KINDS.length];
    const name = `${prefix}-${seed}`;
    Object.assign(this, { kind, name, tally, random: randomFrom(seed) });
    this.sides = sidesOf(cluster, kind.make(name, false));
  }

  /** Creation and a few updates, after which most objects are stripped. */
  async begin() {
    await this.#step(CREATES);
    for (let left = this.random.pick([0, 2, 4, 6]); left > 0; left--) await this.#step(UPDATES);
    if (this.stripped) await this.#rewriteUnchanged();
  }

  async #rewriteUnchanged() {
    const [side] = this.sides;
    const before = await side.get();
    const found = differences(await side.replace(before), before);
    if (found.length > 0) throw new Error([`a rewrite changed ${this.name}:`, ...found, ...this.history].join('\n'));
  }

  async finish() {
    for (let left = 7; left > 0; left--) await this.#step(this.random.chance(0.7) ? APPLIES : UPDATES);
  }

  async #step(writes) {
    const name = this.random.pick(Object.keys(writes));
    const write = writes[name](this);
    if (!write) return this.#step(writes);
    const [outcome, twinOutcome] = await Promise.all(
      this.sides.map((side) => write(side).then(() => 'stored', refusalOf)),
    );
    const [ours, twin] = await Promise.all(this.sides.map((side) => side.get()));
    this.history.push(`${name} (${outcome}${this.stripped ? ', while stripped' : ''})`);
    for (const key of ['steps', outcome, ...(this.stripped ? ['while stripped', `${name} while stripped`] : [])]) {
      this.tally[key] = (this.tally[key] ?? 0) + 1;
    }
    this.stripped = isStripped(ours);
    const found = differences({ outcome, ...dataOf(ours) }, { outcome: twinOutcome, ...dataOf(twin) }).slice(0, 5);
    if (found.length > 0)
      throw new Divergence([`${ours.kind} ${this.name} diverged:`, ...found, 'after', ...this.history].join('\n'));
  }
}

/** Runs one pair for each seed from `seed` on, until there have been `steps` writes. Throws at the first divergence. */
export async function runTwins(cluster, { seed, steps, prefix }) {
  const tally = { steps: 0 };
  for (let next = seed; tally.steps < steps; next++) {
    const pair = new Pair(cluster, next, tally, prefix);
    await pair.begin();
    await pair.finish();
  }
  return tally;
}
