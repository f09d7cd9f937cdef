import { inBackground } from '@headgate/core/internal';

/** Runs work again and again with a pause between, whether it fails or not. Returns a function that stops it. */
export function repeat(pauseMs: number, work: () => Promise<unknown>): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let stopped = false;
  const schedule = (): void => {
    if (!stopped) timer = inBackground(setTimeout(() => work().then(schedule, schedule), pauseMs));
  };
  schedule();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
