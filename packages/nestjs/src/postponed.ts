import type { Mount, NodeResponse } from '@headgate/core/adapter';
import type { ExecutionContext } from '@nestjs/common';

/** The rules of a mount whose key was not there when the guard ran. */
export type Rest = Parameters<NonNullable<Parameters<Mount['enter']>[2]>>[0];

/** Decides them, and answers as a guard does. */
type Step = () => boolean | Promise<boolean>;

/** By a call's arguments, which all its guards share. */
const waiting = new WeakMap<object, Map<Mount, Step>>();

/** Leaves a step for the call's last guard. Returns a function that tells whether it is still to be taken. */
export function postpone(context: ExecutionContext, mount: Mount, step: Step): () => boolean {
  const steps = waiting.get(context.getArgs()) ?? new Map<Mount, Step>();
  waiting.set(context.getArgs(), steps.set(mount, step));
  return () => steps.get(mount) === step;
}

/** A guard that is placed twice tries the rules again, and what it leaves replaces the earlier step. */
export function dropStep(context: ExecutionContext, mount: Mount): void {
  waiting.get(context.getArgs())?.delete(mount);
}

export function hasSteps(context: ExecutionContext): boolean {
  return waiting.has(context.getArgs());
}

export async function takeSteps(context: ExecutionContext): Promise<boolean> {
  const steps = waiting.get(context.getArgs()) ?? new Map<Mount, Step>();
  for (const [mount, step] of steps) {
    steps.delete(mount);
    if (!(await step())) return false;
  }
  return true;
}

type Sent = Parameters<Rest['count']>[1];

interface Finishing extends NodeResponse {
  once(event: 'finish', listener: () => void): unknown;
  getHeaders(): Sent['headers'];
}

/** A guard that rejects a call keeps the last guard from running, so only the response tells of it. */
export function onAnswered(res: NodeResponse, listener: (response: Sent) => void): void {
  const finishing = res as Finishing;
  finishing.once('finish', () => listener({ status: res.statusCode, headers: finishing.getHeaders() }));
}
