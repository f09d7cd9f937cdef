import { ConfigError, rateLimit } from '@headgate/express';
import express from 'express';

express().use(rateLimit({ limit: 5, window: '1m', key: (req) => req.get('x-api-key') }), (req, res) => {
  res.json(req.rateLimit.remaining);
});

export const isConfigError = (error: unknown): error is ConfigError => error instanceof ConfigError;
