import type { Gate, Mount, RouteFinder, RouteRule } from '@headgate/core/adapter';
import type { Type } from '@nestjs/common';
import { type ApplicationConfig, MetadataScanner } from '@nestjs/core';
import { type Marks, marksOf, marksOfMethod, mayHoldSlot } from './marks.js';
import { routeSource } from './route-source.js';
import type { PlatformRequest } from './transports/platform.js';

/** A handler's rules, for each way in which it may be called. */
export interface Route {
  /** Such as `UsersController.find`. It is the source `route` of a call that is not plain HTTP. */
  readonly name: string;
  /** That source over HTTP. */
  readonly source: string | RouteFinder<PlatformRequest>;
  readonly http: Mount;
  /** Its own and its class's rules count each call, so that aliases in one query gain nothing. */
  readonly graphql: Mount;
  /** Its own and its class's rules alone. Global rules are written for HTTP requests. Undefined if there are none. */
  readonly message: Mount | undefined;
  /** Whether `SlotInterceptor` will say when the handler ends. */
  readonly isIntercepted: boolean;
}

interface Handler {
  readonly name: string;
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

  constructor(
    private readonly gate: Gate,
    private readonly app: ApplicationConfig,
  ) {}

  /** Throws a `ConfigError` if a class or one of its handlers has a bad rule. */
  check(types: readonly Type[]): void {
    for (const type of types) {
      if (marksOf(type)) this.classRoutes(type);
      for (const name of methodNamesOf(type)) {
        const handler = type.prototype[name];
        if (marksOfMethod(type.prototype, name, handler) || marksOf(type)) this.of(type, handler, name);
      }
    }
    // The others get their names now too. In the order of their first calls, processes would disagree on namesakes.
    for (const type of types) this.classRoutes(type);
  }

  of(type: Type, handler: Handler, methodName?: string): Route {
    const parent = this.classRoutes(type);
    let route = parent.handlers.get(handler);
    if (!route) {
      const name = methodName ?? methodNameOf(type, handler);
      route = this.compile(
        type,
        handler,
        parent,
        marksOfMethod(type.prototype, name, handler),
        `${parent.name}.${name}`,
      );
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
      routes = { name, rules: this.rulesOf(marksOf(type), name), handlers: new Map() };
      this.namesakes.set(type.name, count);
      this.classes.set(type, routes);
    }
    return routes;
  }

  private rulesOf(marks: Marks | undefined, name: string): RouteRule[] {
    return marks?.rules.map((rule, place) => this.gate.routeRule(rule, name, place)) ?? [];
  }

  private compile(
    type: Type,
    handler: Handler,
    parent: ClassRoutes,
    ofHandler: Marks | undefined,
    name: string,
  ): Route {
    const ofClass = marksOf(type);
    const [classSkip = [], handlerSkip = []] = [ofClass?.skip, ofHandler?.skip];
    const options = {
      name,
      global: classSkip !== true,
      inherited: parent.rules,
      own: this.rulesOf(ofHandler, name),
      skip: handlerSkip === true || [...(classSkip === true ? [] : classSkip), ...handlerSkip],
    };
    const written = [...(ofClass?.rules ?? []), ...(ofHandler?.rules ?? [])];
    return {
      name,
      source: routeSource(type, handler, name, this.app.getVersioning()),
      http: this.gate.route(options),
      graphql: this.gate.route({ ...options, repeats: true }),
      message: written.length > 0 ? this.gate.route({ ...options, global: false }) : undefined,
      isIntercepted: written.some(mayHoldSlot),
    };
  }
}

function methodNamesOf(type: Type): string[] {
  return new MetadataScanner().getAllMethodNames(type.prototype);
}

/** A wrapper seldom has the name of the method that it replaces. */
function methodNameOf(type: Type, handler: Handler): string {
  return methodNamesOf(type).find((name) => type.prototype[name] === handler) ?? handler.name.replace(/^bound /, '');
}
