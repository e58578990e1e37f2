export const UNSATISFIABLE = 'selector/unsatisfiable';
export const NO_MATCH = 'selector/no-match';
export const UNSELECTED = 'selector/unselected';
export const PORT = 'selector/port';
export const UNCHECKED = 'selector/unchecked';

export const RULE_NAMES = [UNSATISFIABLE, NO_MATCH, UNSELECTED, PORT, UNCHECKED];
