import type { Limiter } from '@headgate/core';
import { openGate, openPlugin } from '@headgate/core/adapter';
import { memoryStore } from '@headgate/memory';
import {
  type CanActivate,
  type DynamicModule,
  Inject,
  Module,
  type NestModule,
  type OnApplicationShutdown,
  type OnModuleInit,
  type Type,
} from '@nestjs/common';
import { APP_GUARD, ApplicationConfig, DiscoveryModule, DiscoveryService } from '@nestjs/core';
import { ENFORCER, Enforcer } from './enforcer.js';
import { RateLimitGuard } from './guard.js';
import { addLastGuards } from './last-guard.js';
import { warnOfLeftovers } from './leftovers.js';
import { checkAsyncOptions, readGuard } from './options.js';
import type { NestRequest, RateLimitModuleAsyncOptions, RateLimitModuleOptions, RateLimitOptions } from './types.js';
import { coverUnguarded } from './unguarded.js';

const COVER = Symbol('unguarded handlers');

/**
 * Makes a limiter, on a memory store unless one is given.
 *
 * @example
 * const limiter = createLimiter({ rules: [{ id: 'api', limit: 100, window: '1m' }] });
 * RateLimitModule.forRoot({ limiter });
 */
export function createLimiter<
  Req = NestRequest,
  Res = unknown,
  Id extends string = string,
  Attribute extends string = string,
>(options: RateLimitOptions<Req, Res, Id, Attribute>): Limiter<Req, Id, Attribute> {
  return openGate(options, memoryStore).limiter;
}

/**
 * The module's limiter, as a type and as a token for injection.
 *
 * @example
 * @Injectable()
 * class Mailer {
 *   constructor(private readonly limiter: RateLimiter) {}
 * }
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: never constructed, since the module provides a limiter for it
// biome-ignore lint/correctness/noUnusedVariables: the interface uses it
export abstract class RateLimiter<Req = NestRequest> {}
export interface RateLimiter<Req = NestRequest> extends Limiter<Req> {}

/**
 * A global module that limits every route of the app.
 *
 * @example
 * @Module({ imports: [RateLimitModule.forRoot({ limit: 100, window: '1m' })] })
 * class AppModule {}
 */
@Module({})
export class RateLimitModule implements NestModule, OnModuleInit, OnApplicationShutdown {
  constructor(
    @Inject(ENFORCER) private readonly enforcer: Enforcer,
    @Inject(DiscoveryService) private readonly discovery: DiscoveryService,
    @Inject(ApplicationConfig) private readonly app: ApplicationConfig,
  ) {}

  /** With no options there is no global rule, and only `@RateLimit` limits. */
  static forRoot<Req = NestRequest, Res = unknown>(options: RateLimitModuleOptions<Req, Res> = {}): DynamicModule {
    return RateLimitModule.forRootAsync({ useFactory: () => options });
  }

  /** The same, with options that a factory makes from other providers. */
  static forRootAsync<Req = NestRequest, Res = unknown>(options: RateLimitModuleAsyncOptions<Req, Res>): DynamicModule {
    checkAsyncOptions(options);
    const isGlobal = readGuard(options) ?? true;
    const enforce = async (app: ApplicationConfig, ...providers: unknown[]): Promise<Enforcer> => {
      const given = await options.useFactory(...providers);
      const guard = readGuard(given) ?? isGlobal;
      const { gate, ownsLimiter } = openPlugin(given, ['guard'], memoryStore);
      gate.mount();
      return new Enforcer(gate, guard, ownsLimiter, app);
    };
    const globalGuard = (enforcer: Enforcer, guard: RateLimitGuard): CanActivate =>
      enforcer.isGlobal ? guard : { canActivate: () => true };
    // While providers are made, since Nest has fixed each route's interceptors before `onModuleInit`.
    const cover = (enforcer: Enforcer, discovery: DiscoveryService, app: ApplicationConfig): void =>
      coverUnguarded(classesOf(discovery), enforcer, app);
    return {
      module: RateLimitModule,
      global: true,
      imports: [DiscoveryModule, ...(options.imports ?? [])],
      providers: [
        { provide: ENFORCER, inject: [ApplicationConfig, ...(options.inject ?? [])], useFactory: enforce },
        { provide: RateLimiter, inject: [ENFORCER], useFactory: ({ gate }: Enforcer) => gate.limiter },
        RateLimitGuard,
        { provide: APP_GUARD, inject: [ENFORCER, RateLimitGuard], useFactory: globalGuard },
        { provide: COVER, inject: [ENFORCER, DiscoveryService, ApplicationConfig], useFactory: cover },
      ],
      exports: [ENFORCER, RateLimiter, RateLimitGuard],
    };
  }

  /** Nest calls this after `useGlobalGuards`, and before it fixes the guards of routes and resolvers. */
  configure(): void {
    if (!this.enforcer.isGlobal) return;
    addLastGuards(classesOf(this.discovery), this.app);
    this.enforcer.hasLastGuards = true;
  }

  /** A bad `@RateLimit` stops the app here, and not at its first request. */
  onModuleInit(): void {
    const types = classesOf(this.discovery);
    this.enforcer.routes.check(types);
    warnOfLeftovers(types, this.app, this.enforcer.gate);
  }

  async onApplicationShutdown(): Promise<void> {
    if (this.enforcer.ownsLimiter) await this.enforcer.gate.limiter.close();
  }
}

function classesOf(discovery: DiscoveryService): Type[] {
  const wrappers = [...discovery.getControllers(), ...discovery.getProviders()];
  // The metatype of a provider with `inject` is its factory.
  return wrappers.flatMap(({ metatype, inject }) => (!inject && metatype?.prototype ? [metatype as Type] : []));
}
