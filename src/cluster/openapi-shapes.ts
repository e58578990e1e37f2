import type { KindShape, Shape } from '../checks/managed-fields/list-keys.ts';

const REFERENCE_PREFIX = '#/components/schemas/';
const RAW_EXTENSION = 'io.k8s.apimachinery.pkg.runtime.RawExtension';

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
}

export interface OpenApiDocument {
  paths?: Record<string, { patch?: { 'x-kubernetes-group-version-kind'?: { kind: string } } }>;
  components?: { schemas?: Record<string, Schema> };
}

/** All that field ownership depends on in one group version's OpenAPI v3 document, by kind. */
export function shapesIn({ paths = {}, components }: OpenApiDocument, apiVersion: string): Map<string, KindShape> {
  const schemas = components?.schemas ?? {};
  const projection = new Projection(schemas);
  const withStatus = new Set(
    Object.entries(paths)
      .filter(([path]) => path.endsWith('/{name}/status'))
      .map(([, { patch }]) => patch?.['x-kubernetes-group-version-kind']?.kind),
  );
  const shapes = new Map<string, KindShape>();
  for (const [name, schema] of Object.entries(schemas)) {
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      if ((group ? `${group}/${version}` : version) !== apiVersion) continue;
      shapes.set(kind, { root: projection.named(name) ?? {}, hasStatus: withStatus.has(kind) });
    }
  }
  return shapes;
}

/** Follows kube-openapi's reading of the extensions. Whatever behaves as it would with no schema is left out. */
class Projection {
  readonly #schemas: Readonly<Record<string, Schema>>;
  readonly #named = new Map<string, Shape | undefined>([[RAW_EXTENSION, { atomic: true }]]);

  constructor(schemas: Readonly<Record<string, Schema>>) {
    this.#schemas = schemas;
  }

  named(name: string): Shape | undefined {
    if (this.#named.has(name)) return this.#named.get(name);
    // A schema may refer to itself, so its shape exists before it is filled in.
    const shape: Shape = {};
    this.#named.set(name, shape);
    const content = this.#of(this.#schemas[name] ?? {});
    this.#named.set(name, content && Object.assign(shape, content));
    return this.#named.get(name);
  }

  #of(schema: Schema): Shape | undefined {
    const mapType = schema['x-kubernetes-map-type'];
    if (mapType === 'atomic') return { atomic: true };
    const name = referenceIn(schema);
    if (name === undefined) return schema.items ? this.#list(schema, schema.items) : this.#map(schema);
    return mapType === 'granular' ? this.#map(this.#schemas[name] ?? {}) : this.named(name);
  }

  #list(schema: Schema, item: Schema): Shape | undefined {
    const names = keyNames(schema);
    if (!names) return undefined;
    const { properties } = this.#schemas[referenceIn(item) ?? ''] ?? item;
    return { keys: names.map((name) => ({ name, default: properties?.[name]?.default })), items: this.#of(item) };
  }

  #map({ properties = {}, additionalProperties }: Schema): Shape | undefined {
    const items = typeof additionalProperties === 'object' ? this.#of(additionalProperties) : undefined;
    const fields = new Map<string, Shape>();
    for (const [name, property] of Object.entries(properties)) {
      const shape = this.#of(property);
      if (shape) fields.set(name, shape);
    }
    return fields.size > 0 ? { fields, items } : items && { items };
  }
}

function referenceIn(schema: Schema): string | undefined {
  return (schema.$ref ?? schema.allOf?.[0]?.$ref)?.slice(REFERENCE_PREFIX.length);
}

/** Empty for a set, and undefined for an atomic list. */
function keyNames(schema: Schema): string[] | undefined {
  const listType = schema['x-kubernetes-list-type'];
  if (listType === 'map') return schema['x-kubernetes-list-map-keys'];
  if (listType) return listType === 'set' ? [] : undefined;
  if (!schema['x-kubernetes-patch-strategy']?.includes('merge')) return undefined;
  const mergeKey = schema['x-kubernetes-patch-merge-key'];
  return mergeKey ? [mergeKey] : [];
}
