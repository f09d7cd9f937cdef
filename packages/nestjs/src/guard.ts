import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  Inject,
  Injectable,
  Logger,
  type NestInterceptor,
  Optional,
} from '@nestjs/common';
import { finalize, type Observable, tap } from 'rxjs';
import { ENFORCER, type Enforcer } from './enforcer.js';
import { guardsOf } from './nest-metadata.js';

/**
 * Enforces the global, class and handler rules. The module installs it globally, unless it is given `guard: false`.
 *
 * @example
 * @UseGuards(AuthGuard, RateLimitGuard)
 * @Controller('reports')
 * class ReportsController {}
 */
@Injectable()
export class RateLimitGuard implements CanActivate {
  constructor(@Inject(ENFORCER) private readonly enforcer: Enforcer) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.enforcer.decide(context);
  }
}

/**
 * Comes with `@RateLimit`, since global guards do not reach every gateway and microservice.
 * The enforcer is optional so that a controller can be tested without the module.
 */
@Injectable()
export class MessageGuard implements CanActivate {
  constructor(@Optional() @Inject(ENFORCER) private readonly enforcer?: Enforcer) {
    if (!enforcer) new Logger('Headgate').warn('@RateLimit limits nothing until RateLimitModule.forRoot() is imported');
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return decideMessage(context, this.enforcer);
  }
}

/** Goes on the class of a limited method. It stands in for a `MessageGuard` that was lost with a replaced function. */
@Injectable()
export class ReplacedMethodGuard implements CanActivate {
  constructor(@Optional() @Inject(ENFORCER) private readonly enforcer?: Enforcer) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    if (context.getType() === 'http') return true;
    const isKept = [context.getClass(), context.getHandler()].some((it) => guardsOf(it).includes(MessageGuard));
    return isKept || decideMessage(context, this.enforcer);
  }
}

function decideMessage(context: ExecutionContext, enforcer: Enforcer | undefined): boolean | Promise<boolean> {
  if (context.getType() === 'http' || !enforcer) return true;
  return enforcer.isGlobal || enforcer.isUnguarded(context) ? enforcer.decide(context) : true;
}

/** Comes with a `@RateLimit` that may hold a slot, and frees it for a call that has no HTTP response. */
@Injectable()
export class SlotInterceptor implements NestInterceptor {
  constructor(@Optional() @Inject(ENFORCER) private readonly enforcer?: Enforcer) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    if (context.getType() === 'http') return next.handle();
    const end = (how: 'answered' | 'threw') => () => this.enforcer?.messages.handlerEnded(context, how);
    return next.handle().pipe(tap({ error: end('threw') }), finalize(end('answered')));
  }
}
