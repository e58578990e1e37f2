/** A request that cannot be reviewed. The API server applies the failure policy, so this is never a denial. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
