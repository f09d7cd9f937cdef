/** It has no action, so Next.js sends one that is posted here on to the page that has it. */
export default function Page() {
  return <p>Other</p>;
}
