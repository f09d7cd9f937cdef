import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface Props {
  title: string;
  class?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, class: kind = '', actions, children }: Props) {
  const id = useId();
  return (
    <section class={`card ${kind}`} aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id}>{title}</h2>
        <div class="buttons">{actions}</div>
      </div>
      {children}
    </section>
  );
}
