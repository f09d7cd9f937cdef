/** What `@UseGuards` has left on a class or a handler. */
export function guardsOf(target: object): unknown[] {
  return Reflect.getMetadata('__guards__', target) ?? [];
}

export function interceptorsOf(target: object): unknown[] {
  return Reflect.getMetadata('__interceptors__', target) ?? [];
}
