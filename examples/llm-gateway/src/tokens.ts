export interface Chat {
  readonly prompt: string;
  readonly max_tokens: number;
}

export interface Tokens {
  input: number;
  output: number;
}

const MICRO_DOLLARS_PER_TOKEN = { input: 3, output: 15 };
export const MOST_OUTPUT = 8192;

export function isChat(body: Partial<Chat> | undefined): body is Chat {
  const { prompt, max_tokens: most = 0 } = body ?? {};
  return typeof prompt === 'string' && Number.isInteger(most) && most >= 1 && most <= MOST_OUTPUT;
}

/** A token is at least a byte, so no answer can cost more than this, and no balance is overdrawn. */
export const mostTokensOf = (chat: Chat): Tokens => ({ input: Buffer.byteLength(chat.prompt), output: chat.max_tokens });

export const totalOf = ({ input, output }: Tokens): number => input + output;

export function priceOf({ input, output }: Tokens): number {
  return input * MICRO_DOLLARS_PER_TOKEN.input + output * MICRO_DOLLARS_PER_TOKEN.output;
}
