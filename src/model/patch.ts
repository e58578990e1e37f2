/** The part of JSON Patch (RFC 6902) that kubevet emits. */
export type PatchOperation = { op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };
