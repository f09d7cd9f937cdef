import type { Rule } from '@headgate/core';
import { applyDecorators, type Type, UseGuards, UseInterceptors } from '@nestjs/common';
import { MessageGuard, ReplacedMethodGuard, SlotInterceptor } from './guard.js';
import { addMarks, addWrittenMarks, type Marks, mayHoldSlot } from './marks.js';
import { guardsOf, interceptorsOf } from './nest-metadata.js';
import type { NestRequest } from './types.js';

type Decorator = ClassDecorator & MethodDecorator;

/**
 * Adds rules to a handler, or to a class, whose handlers then share one counter. Give rules, or the ids of the
 * limiter's. The global and class rules still apply.
 *
 * @example
 * @Post('login')
 * @RateLimit({ limit: 5, window: '15m' })
 * login() {}
 */
export function RateLimit<Req = NestRequest>(rules: string | Rule<Req> | readonly (string | Rule<Req>)[]): Decorator;
export function RateLimit<Req = NestRequest>(...rules: [string | Rule<Req>, ...(string | Rule<Req>)[]]): Decorator;
export function RateLimit(first: unknown, ...others: unknown[]): Decorator {
  const rules = [first, ...others].flat();
  return applyDecorators(mark({ rules, skip: [] }), UseGuards(MessageGuard), equipClass(rules.some(mayHoldSlot)));
}

/**
 * Drops the rules that a handler or a class inherits: those with these ids, or all. Its own rules stay.
 *
 * @example
 * @Get('health')
 * @SkipRateLimit()
 * health() {}
 */
export function SkipRateLimit(...ids: string[]): Decorator {
  return mark({ rules: [], skip: ids.length === 0 || ids.flat() });
}

function mark(marks: Marks): Decorator {
  return (target: object, name?: string | symbol, method?: PropertyDescriptor) => {
    addMarks(method?.value ?? target, marks);
    if (name !== undefined) addWrittenMarks(target, name, marks);
  };
}

/** What is on the class outlasts a decorator or a subclass that replaces the method. */
function equipClass(holdsSlots: boolean): Decorator {
  return (target: object, name?: string | symbol) => {
    const type = (name === undefined ? target : target.constructor) as Type;
    if (name !== undefined && !guardsOf(type).includes(ReplacedMethodGuard)) UseGuards(ReplacedMethodGuard)(type);
    if (holdsSlots && !interceptorsOf(type).includes(SlotInterceptor)) UseInterceptors(SlotInterceptor)(type);
  };
}
