/** A tool that writes many objects in an order of its own. Names and label values may end in `*`. */
export interface BatchWriter {
  name: string;
  fieldManagers?: string[];
  labels?: Record<string, string>;
  annotations?: string[];
}
