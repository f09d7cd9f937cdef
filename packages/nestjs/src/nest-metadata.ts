/** What `@UseGuards` has left on a class or a handler. */
export function guardsOf(target: object): unknown[] {
  return Reflect.getMetadata('__guards__', target) ?? [];
}

export function setGuards(target: object, guards: readonly unknown[]): void {
  Reflect.defineMetadata('__guards__', guards, target);
}

export function interceptorsOf(target: object): unknown[] {
  return Reflect.getMetadata('__interceptors__', target) ?? [];
}

/** Every transport's decorators leave metadata of Nest's on the function. Plain methods have none. */
export function isHandler(method: object): boolean {
  return Reflect.getOwnMetadataKeys(method).length > 0;
}
