import client from 'prom-client';
import type { Counter, Histogram, MetricDefinition, Metrics, Sample } from './metrics.ts';

export class PrometheusMetrics implements Metrics {
  readonly #registry = new client.Registry();

  get contentType(): string {
    return this.#registry.contentType;
  }

  counter(definition: MetricDefinition): Counter {
    const counter = this.#existing<client.Counter>(definition) ?? new client.Counter(this.#configure(definition));
    return (labels = {}, amount = 1) => counter.inc(labels, amount);
  }

  histogram(definition: MetricDefinition, buckets: readonly number[]): Histogram {
    const histogram =
      this.#existing<client.Histogram>(definition) ??
      new client.Histogram({ ...this.#configure(definition), buckets: [...buckets] });
    return (labels, value) => histogram.observe(labels, value);
  }

  gauge(definition: MetricDefinition, read: () => Iterable<Sample>): void {
    this.#registry.removeSingleMetric(definition.name);
    new client.Gauge({
      ...this.#configure(definition),
      collect() {
        this.reset();
        for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  }

  scrape(): Promise<string> {
    return this.#registry.metrics();
  }

  #existing<T>({ name }: MetricDefinition): T | undefined {
    return this.#registry.getSingleMetric(name) as T | undefined;
  }

  #configure({ name, help, labels = [] }: MetricDefinition): client.CounterConfiguration<string> & { collect?: never } {
    return { name, help, labelNames: labels, registers: [this.#registry] };
  }
}
