// The dashboard bundles this file, so it imports nothing.

/** Such a rule has no counters, so nothing can be looked up, blocked or overridden under it. */
export function isAdaptive(rule: { readonly algorithm?: unknown; readonly id?: unknown } | undefined): boolean {
  return String(rule?.algorithm).trim().toLowerCase() === 'adaptive';
}
