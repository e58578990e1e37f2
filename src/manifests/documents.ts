import { isRecord } from '../model/kube-object.ts';
import { readJsonStream } from './json-stream.ts';
import { aliasAllowance, MAX_DOCUMENT_LENGTH } from './limits.ts';
import { cutList } from './list-items.ts';
import { type Located, Passage } from './passage.ts';
import { readSimpleYaml } from './simple-yaml.ts';
import { breaksIn, TextFault } from './text-fault.ts';
import { parseYaml } from './yaml-events.ts';
import { type AliasBudget, yamlValues } from './yaml-value.ts';

export interface Documents {
  /** Empty documents are left out. */
  values: Located[];
  faults: TextFault[];
}

/** A file with this many broken documents is not worth reading further. */
const MAX_FAULTS = 20;
const LONG_DOCUMENT = 32 * 1024;
const BARE_SEPARATOR = /^\ufeff?---[ \t]*(?:#.*)?(?=\n|$)/;
const DIRECTIVE = /^%(?:YAML|TAG) .*/gm;

/** The YAML or JSON documents of a file, read as kubectl reads them. A broken one does not hide the others. */
export function readDocuments(fileText: string): Documents {
  const text = fileText.includes('\r') ? fileText.replace(/\r\n?/g, '\n') : fileText;
  try {
    const values = readJsonStream(text);
    return values ? { values, faults: [] } : readYamlStream(text);
  } catch (error) {
    if (error instanceof TextFault) return { values: [], faults: [error] };
    throw error;
  }
}

function readYamlStream(text: string): Documents {
  const documents: Documents = { values: [], faults: [] };
  const budget: AliasBudget = { left: aliasAllowance(text.length) };
  for (const passage of splitDocuments(text)) {
    try {
      const list = passage.text.length > LONG_DOCUMENT ? readList(passage, budget) : undefined;
      if (list) {
        documents.values.push(list);
        continue;
      }
      valuesIn(passage, budget).forEach((value, position) => {
        if (value !== null) documents.values.push({ value, passage, path: [position] });
      });
    } catch (error) {
      if (!(error instanceof TextFault)) throw error;
      documents.faults.push(error);
      if (documents.faults.length >= MAX_FAULTS || budget.left < 0) break;
    }
  }
  return documents;
}

/** Throws a TextFault with a line of the file. */
function valuesIn({ text, firstLine }: Passage, budget: AliasBudget): unknown[] {
  try {
    const simple = readSimpleYaml(text);
    return simple ? [simple] : yamlValues(parseYaml(text), budget);
  } catch (error) {
    throw error instanceof TextFault ? new TextFault(error.message, firstLine + error.line - 1) : error;
  }
}

/** Undefined when the document must be read whole, as when an alias reaches from one item to another. */
function readList(passage: Passage, budget: AliasBudget): Located | undefined {
  const cut = cutList(passage);
  if (!cut) return undefined;
  const trial = { ...budget };
  try {
    const [shell, ...more] = valuesIn(cut.shell, trial);
    if (!isRecord(shell) || shell.items !== null || more.length > 0) return undefined;
    const value = { ...shell, items: cut.items.map((item) => valuesIn(item, trial)[0]) };
    budget.left = trial.left;
    return { value, passage, path: [0], items: cut.items };
  } catch (error) {
    if (error instanceof TextFault && passage.text.length <= MAX_DOCUMENT_LENGTH) return undefined;
    throw error;
  }
}

/** Like kubectl, cuts at every line that starts with three dashes, and only then parses. */
function* splitDocuments(text: string): Iterable<Passage> {
  const separator = /\n\ufeff?---/g;
  for (let start = 0, line = 1; start < text.length; ) {
    const end = (separator.exec(text)?.index ?? text.length) + 1;
    const document = text.slice(start, end).replace(BARE_SEPARATOR, '');
    yield new Passage(document.includes('%') ? withoutDirectives(document) : document, line);
    line += breaksIn(text, start, end);
    start = end;
  }
}

/** A directive belongs to the document after the cut, and changes nothing in it. */
function withoutDirectives(document: string): string {
  return document.replace(DIRECTIVE, '');
}
