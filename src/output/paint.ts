import { printable } from '../model/text.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
/** GitHub and Azure runners obey `##[` and `##vso[` anywhere in a line. */
const RUNNER_COMMAND = /(?<=#)#(?=(?:vso)?\[)/g;

/** Makes text printable, and colours it when colour is on. */
export type Paint = (text: string, ...styles: (keyof typeof CODES)[]) => string;

export function painter(colour: boolean): Paint {
  return (text, ...styles) => {
    const shown = printable(text).replace(RUNNER_COMMAND, '\\u0023');
    if (!colour || styles.length === 0) return shown;
    return `\u001b[${styles.map((style) => CODES[style]).join(';')}m${shown}\u001b[0m`;
  };
}
