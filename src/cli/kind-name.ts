import { InputError } from '../model/input-error.ts';
import { type GroupKind, kindKey, splitKindKey } from '../model/kind.ts';
import { quote } from '../model/text.ts';

export interface NamedKind extends GroupKind {
  /** Its plural and short names. */
  names: readonly string[];
}

/** The kinds that a name fits, as kubectl writes them: `Service`, `svc`, `gateways.networking.istio.io`. */
export function kindsNamed<Kind extends NamedKind>(given: string, known: readonly Kind[]): Kind[] {
  const { kind: name, group } = splitKindKey(given.toLowerCase());
  const fitting = known.filter(
    (each) =>
      (each.kind.toLowerCase() === name || each.names.includes(name)) &&
      `${each.group}.`.startsWith(group && `${group}.`),
  );
  if (fitting.length === 0) throw new InputError(`no kind is named ${quote(given, 253)}`);
  const exact = fitting.filter((each) => each.group === group);
  return [...new Map((exact.length > 0 ? exact : fitting).map((each) => [kindKey(each), each])).values()];
}
