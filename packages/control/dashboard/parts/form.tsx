import type { ComponentChildren } from 'preact';

/** A form that never navigates. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }) {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
    </form>
  );
}
