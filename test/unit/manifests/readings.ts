// How kubectl reads YAML. The unit tests hold kubevet to these tables, and a cluster test holds kubectl to them.

const HEAD = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\n';
const PLAIN = `${HEAD}spec:\n  a: é\n`;
const JSON_WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w' }, spec: { a: 'é' } };
const JSON_TEXT = JSON.stringify(JSON_WIDGET);

/** A Widget with these lines as its spec. They start at line 6. */
export const widget = (spec) => `${HEAD}spec:\n${spec.replace(/^/gm, '  ')}\n`;

const same = (...texts) => texts.map((text) => [text, text]);

export const SCALARS = [
  ...['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON', 'true', 'True', 'TRUE'].map((text) => [text, true]),
  ...['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF', 'false', 'False', 'FALSE'].map((text) => [text, false]),
  ...['', '~', 'null', 'Null', 'NULL'].map((text) => [text, null]),
  ['0755', 493],
  ['-0755', -493],
  ['0o17', 15],
  ['0O17', 15],
  ['0x1F', 31],
  ['-0x1f', -31],
  ['0b101', 5],
  ['08', 8],
  ['0789', 789],
  ['00', 0],
  ['+12', 12],
  ['1_000', 1000],
  ['1_', 1],
  ['1e3', 1000],
  ['1E+3', 1000],
  ['12e03', 12000],
  ['1.10', 1.1],
  ['1.', 1],
  ['.5', 0.5],
  ['-.5e1', -5],
  ['1_0.5', 10.5],
  ...same('yEs', 'nULL', 'tRUE', '_1', '0x', '0b2', '0o8', '1e', '1e999', '1234e567', '1.2.3', '1,000', '.', '+', '='),
  ...same(
    '12:30',
    '1:30:00',
    '2024-01-02',
    '2024-1-2',
    '2024-01-02T03:04:05Z',
    '2024-01-02 03:04:05.10',
    '100m',
    '1Gi',
  ),
  ...same('inf', 'NaN', '0x1p4', '0xFFFFFFFFFFFFFFFFFF', 'a#b', 'a:b', 'http://x/y?z=1', '<<a'),
  ['"yes"', 'yes'],
  ["'0755'", '0755'],
  ['!!str 0755', '0755'],
  ['!!int "12"', 12],
  ['!!float 1', 1],
  ['!!bool "yes"', true],
  ['!!binary aGk=', 'hi'],
  ['!!timestamp 2024-01-02', '2024-01-02'],
  ['!custom 12', '12'],
  ['"\\u00e9\\x41\\t"', 'éA\t'],
];

export const STRUCTURES = [
  ['an alias', 'a: &x {k: 1}\nb: *x', { a: { k: 1 }, b: { k: 1 } }],
  ['an anchor that is set again', 'a: &x 1\nb: &x 2\nc: *x', { a: 1, b: 2, c: 2 }],
  ['a key after a merge', 'a: &x {k: 1, j: 1}\nb:\n  <<: *x\n  k: 2', { a: { k: 1, j: 1 }, b: { k: 2, j: 1 } }],
  ['a merge after a key', 'a: &x {k: 1}\nb:\n  k: 2\n  <<: *x', { a: { k: 1 }, b: { k: 1 } }],
  ['a list of merges', 'b:\n  <<: [{k: 1}, {k: 2, j: 2}]', { b: { k: 1, j: 2 } }],
  ['two merge keys', 'b:\n  <<: {k: 1, j: 1}\n  <<: {k: 2}', { b: { k: 2, j: 1 } }],
  ['a quoted merge key', '"<<": {k: 1}', { '<<': { k: 1 } }],
  ['a repeated key', 'a: {k: 1}\na: {j: 2}', { a: { j: 2 } }],
  ['keys that are not text', 'on: a\nn: b\n0755: c\n1.50: d', { true: 'a', false: 'b', 493: 'c', 1.5: 'd' }],
  [
    'keys named like the prototype',
    '__proto__: {k: 1}\nconstructor: 2',
    JSON.parse('{"__proto__":{"k":1},"constructor":2}'),
  ],
  ['a closing bracket under its key', 'a: [\n  1,\n2\n]\nb: {\nk: 1\n}', { a: [1, 2], b: { k: 1 } }],
  ['a quoted string that runs on unindented', 'a: \'{\n"k": 1\n}\'\nb: "x\\\ny"', { a: '{ "k": 1 }', b: 'xy' }],
  [
    'block scalars',
    'a: |\n  x\n  ---\nb: >-\n  x\n  y\nc: |+\n  x\n\nd: 1',
    { a: 'x\n---\n', b: 'x y', c: 'x\n\n', d: 1 },
  ],
  ['a tab after the colon', 'a:\tb\t# c', { a: 'b' }],
  ['a comment that touches a quote', 'a: "b"# c\nd: [1]# e', { a: 'b', d: [1] }],
  ['a tag on a map', 'a: !custom {k: 1}\nb: !!set {k}', { a: { k: 1 }, b: { k: null } }],
  ['a colon inside a bracketed value', 'a: [http://x:80, k:v]', { a: ['http://x:80', 'k:v'] }],
];

export const REFUSED = [
  ['infinity', 'a: .inf', 6, 'not a number'],
  ['not a number', 'a: 1\nb: .NaN', 7, 'not a number'],
  ['a null key', 'null: a', 6, 'empty or null'],
  ['an unrendered template', 'a: {{ .Values.a }}', 6, 'template'],
  ['an alias with no anchor', 'a: *x', 6, 'no anchor'],
  ['an alias inside its anchor', 'a: &x [*x]', 6, 'its own anchor'],
  ['a merge of text', '<<: a', 6, 'needs a map'],
  ['an open quote', 'a: "x\nb: 1\nc: 2', 6, 'not closed'],
  ['an open bracket', 'a: [1\nb: 1\nc: 2', 6, 'not closed'],
  ['a stray indent', 'a: 1\n  b: 2', 7, 'indentation'],
];

/** Each holds Widgets whose spec is {a: 'é'}, this many of them. */
export const FILES = [
  ['CRLF', PLAIN.replaceAll('\n', '\r\n'), 1],
  ['CR', PLAIN.replaceAll('\n', '\r'), 1],
  ['a UTF-8 byte order mark', `\ufeff${PLAIN}`, 1],
  ['UTF-16 from PowerShell', Buffer.from(`\ufeff${PLAIN.replaceAll('\n', '\r\n')}`, 'utf16le'), 1],
  ['big-endian UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le').swap16(), 1],
  ['no last line break', PLAIN.trimEnd(), 1],
  ['an indented document', PLAIN.replace(/^/gm, '  '), 1],
  ['empty documents and comments', `---\n# Source: a\n---\n${PLAIN}--- # b\n${PLAIN}---#c\n\n---`, 2],
  ['end markers', `${PLAIN}...\n---\n${PLAIN}...\n`, 2],
  ['JSON with tabs', JSON.stringify(JSON_WIDGET, null, '\t'), 1],
  ['JSON with a repeated key', JSON_TEXT.replace('"a"', '"a":1,"a"'), 1],
  ['JSON objects in a row', `${JSON_TEXT}\n${JSON_TEXT}${JSON_TEXT}`, 3],
  ['JSON between separators', `---\n${JSON_TEXT}\n---\n${JSON_TEXT}`, 2],
  ['a List', `apiVersion: v1\nitems:\n${`- ${PLAIN.trimEnd().replaceAll('\n', '\n  ')}\n`.repeat(2)}kind: List\n`, 2],
  ['a JSON List', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [JSON_WIDGET] }), 1],
  [
    'a typed list whose items name no kind',
    'apiVersion: example.com/v1\nkind: WidgetList\nitems: [{metadata: {name: w}, spec: {a: é}}]',
    1,
  ],
];
