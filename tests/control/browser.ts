import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
  if (!existsSync(executablePath)) {
    const advice = 'Install it with: sudo apt-get install chromium. Or set CHROMIUM to the path of another one.';
    throw new Error(`These tests need Chromium, and ${executablePath} does not exist. ${advice}`);
  }
  return chromium.launch({ executablePath });
}

/** A page, with all that should never happen on it: script errors, CSP violations, pop-ups and outside requests. */
export async function openPage(browser, url, options = {}) {
  const context = await browser.newContext({ locale: 'en-GB', timezoneId: 'UTC', ...options });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`pop-up: ${dialog.message()}`));
  page.on(
    'console',
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  await page.goto(url);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const region = (name) => page.getByRole('region', { name, exact: true });
  const see = (text, within = page) => within.getByText(text).first().waitFor();
  return { page, faults, button, region, see };
}
