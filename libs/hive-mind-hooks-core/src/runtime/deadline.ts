/**
 * Rejects if `work` is still waiting for something after `ms`. Most hooks never wait, and Node's first timer costs
 * half a millisecond, so the timer is set only once the work has gone as far as it can by itself.
 */
export function withDeadline<T>(work: () => Promise<T>, ms: number): Promise<T> {
  const due = Date.now() + ms;
  let timer: NodeJS.Timeout | undefined;
  let settled = false;
  return new Promise<T>((resolve, reject) => {
    const expire = (): void => reject(new Error(`it was stopped at its deadline of ${ms} ms`));
    work().then(resolve, reject);
    void Promise.resolve().then(() =>
      process.nextTick(
        () => (timer = settled ? undefined : setTimeout(expire, Math.max(0, due - Date.now()))),
      ),
    );
  }).finally(() => {
    settled = true;
    clearTimeout(timer);
  });
}
