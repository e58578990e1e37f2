import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../model/input-error.ts';
import { messageOf } from '../model/text.ts';

export interface PolicyFile {
  file: string;
  text: string;
}

const POLICY_FILE = /\.(ya?ml|json)$/i;
const TEST_FILE = /\.test\.(ya?ml|json)$/i;

export function isPolicyFile(file: string): boolean {
  return POLICY_FILE.test(file) && !isPolicyTestFile(file);
}

export function isPolicyTestFile(file: string): boolean {
  return TEST_FILE.test(file);
}

export function readPolicyFile(file: string): PolicyFile {
  return { file, text: legacyHookDecode(readFileSync(file), 'utf-8') };
}

/** The policy files below a folder, in name order. Hidden names are left out: a ConfigMap volume repeats itself there. */
export function readPolicyFolder(folder: string): PolicyFile[] {
  try {
    return listFiles(folder).filter(isPolicyFile).map(readPolicyFile);
  } catch (error) {
    throw new InputError(`cannot read the policies in ${folder}: ${messageOf(error)}`);
  }
}

function listFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) => (statSync(path).isDirectory() ? listFiles(path) : [path]));
}
