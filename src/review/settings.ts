export const MODES = ['enforce', 'warn', 'off'] as const;
export type Mode = (typeof MODES)[number];

export interface Settings {
  /** For whatever `rules` and `namespaces` do not name. The default is `enforce`. */
  mode?: Mode;
  /** By rule, as `selector/no-match`, or by family, as `churn/*`. */
  rules?: Readonly<Record<string, Mode>>;
  namespaces?: Readonly<Record<string, Mode>>;
  /** Treats Helm, GitOps and controllers' writes as direct ones. */
  denyBatch?: boolean;
}

/** A rule's or a namespace's mode beats the global one. Where both are set, the milder counts. */
export function modeOf(settings: Settings, rule: string, namespace: string): Mode {
  const byRule = lookUp(settings.rules, rule) ?? (settings.rules && lookUp(settings.rules, familyOf(rule)));
  const byNamespace = lookUp(settings.namespaces, namespace);
  if (byRule && byNamespace) return MODES.indexOf(byRule) > MODES.indexOf(byNamespace) ? byRule : byNamespace;
  return byRule ?? byNamespace ?? settings.mode ?? 'enforce';
}

export function familyOf(rule: string): string {
  return `${rule.slice(0, rule.indexOf('/'))}/*`;
}

function lookUp(modes: Readonly<Record<string, Mode>> | undefined, key: string): Mode | undefined {
  return modes && Object.hasOwn(modes, key) ? modes[key] : undefined;
}
