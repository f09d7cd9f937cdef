import type { Gate, Mount, RouteRule } from '@headgate/core/adapter';
import type { Type } from '@nestjs/common';
import { MetadataScanner } from '@nestjs/core';
import { marksOf, mayHoldSlot } from './marks.js';

/** A handler's rules, for each way in which it may be called. */
export interface Route {
  readonly http: Mount;
  /** Its own and its class's rules count each call, so that aliases in one query gain nothing. */
  readonly graphql: Mount;
  /** Its own and its class's rules alone. Global rules are written for HTTP requests. Undefined if there are none. */
  readonly message: Mount | undefined;
  /** Whether `SlotInterceptor` will say when the handler ends. */
  readonly isIntercepted: boolean;
}

interface ClassRoutes {
  readonly name: string;
  readonly rules: readonly RouteRule[];
  readonly handlers: Map<object, Route>;
}

/** Compiles what the decorators say, once for each handler. */
export class Routes {
  private readonly classes = new Map<Type, ClassRoutes>();
  private readonly namesakes = new Map<string, number>();

  constructor(private readonly gate: Gate) {}

  /** Throws a `ConfigError` if the class or one of its handlers has a bad rule. */
  check(type: Type): void {
    if (marksOf(type)) this.classRoutes(type);
    for (const name of new MetadataScanner().getAllMethodNames(type.prototype)) {
      const handler = type.prototype[name];
      if (marksOf(handler) || marksOf(type)) this.of(type, handler, name);
    }
  }

  of(type: Type, handler: object, handlerName: string): Route {
    const parent = this.classRoutes(type);
    let route = parent.handlers.get(handler);
    if (!route) {
      route = this.compile(type, parent, handler, `${parent.name}.${handlerName}`);
      parent.handlers.set(handler, route);
    }
    return route;
  }

  private classRoutes(type: Type): ClassRoutes {
    let routes = this.classes.get(type);
    if (!routes) {
      // Two modules may each have a UsersController, and those must not share counters.
      const count = (this.namesakes.get(type.name) ?? 0) + 1;
      const name = count === 1 ? type.name : `${type.name}_${count}`;
      routes = { name, rules: this.rulesOf(type, name), handlers: new Map() };
      this.namesakes.set(type.name, count);
      this.classes.set(type, routes);
    }
    return routes;
  }

  private rulesOf(target: object, name: string): RouteRule[] {
    return marksOf(target)?.rules.map((rule, place) => this.gate.routeRule(rule, name, place)) ?? [];
  }

  private compile(type: Type, parent: ClassRoutes, handler: object, name: string): Route {
    const [ofClass, ofHandler] = [marksOf(type), marksOf(handler)];
    const [classSkip = [], handlerSkip = []] = [ofClass?.skip, ofHandler?.skip];
    const options = {
      name,
      global: classSkip !== true,
      inherited: parent.rules,
      own: this.rulesOf(handler, name),
      skip: handlerSkip === true || [...(classSkip === true ? [] : classSkip), ...handlerSkip],
    };
    const written = [...(ofClass?.rules ?? []), ...(ofHandler?.rules ?? [])];
    return {
      http: this.gate.route(options),
      graphql: this.gate.route({ ...options, repeats: true }),
      message: written.length > 0 ? this.gate.route({ ...options, global: false }) : undefined,
      isIntercepted: written.some(mayHoldSlot),
    };
  }
}
