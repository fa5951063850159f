/** stdnum makes an Error for each invalid number, and noting its stack takes ten times as long as the check. */
export function withoutStackTraces<Result>(check: () => Result): Result {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  try {
    return check();
  } finally {
    Error.stackTraceLimit = limit;
  }
}
