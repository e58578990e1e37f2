/** A fault in what the user supplied. Its message is complete, so it is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
