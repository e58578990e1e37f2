export interface MetricDefinition {
  /** The full name, starting with `kubevet_`. */
  name: string;
  help: string;
  /** Their values must come from a bounded set: rules and kinds, never names or namespaces. */
  labels?: readonly string[];
}

export type MetricLabels = Readonly<Record<string, string>>;
export type Counter = (labels?: MetricLabels, amount?: number) => void;
export type Histogram = (labels: MetricLabels, value: number) => void;
export type Sample = readonly [labels: MetricLabels, value: number];

/** Each part declares its own metrics. Declaring a name again continues the same series. */
export interface Metrics {
  counter(definition: MetricDefinition): Counter;
  histogram(definition: MetricDefinition, buckets: readonly number[]): Histogram;
  /** `read` runs at each scrape and does no I/O. The last one declared for a name is used. */
  gauge(definition: MetricDefinition, read: () => Iterable<Sample>): void;
}

export const noMetrics: Metrics = { counter: () => () => {}, histogram: () => () => {}, gauge: () => {} };
