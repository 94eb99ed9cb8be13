// Starts a server of its own, and runs the Python tests in this folder against it. See scripts/test-sdk.mjs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ADMIN, Installation } from '../fixtures/installation';

const USERS = { ANA: 'ana@example.com', BOB: 'bob@example.com', LEAVER: 'leaver@example.com' };

const installation = new Installation({ env: { GRANTLINE_ADMIN: ADMIN } });
try {
  await installation.start();
  const users = Object.values(USERS).map((email) => `CREATE USER \`${email}\`;`);
  await installation.run('sql', '-e', users.join('\n'));

  // Nothing is inherited, so no proxy, configuration file or DATABRICKS_* variable can lead the SDK elsewhere.
  const env: Record<string, string> = { HOME: installation.folder, NO_PROXY: '*', SDK_HOST: installation.url };
  for (const [name, email] of Object.entries({ ADMIN, ...USERS })) {
    env[`SDK_TOKEN_${name}`] = await installation.run('token', email);
  }

  const python = spawn(process.env.SDK_PYTHON!, ['-B', '-m', 'unittest'], {
    cwd: import.meta.dirname,
    env: env as NodeJS.ProcessEnv,
    stdio: 'inherit',
  });
  const [exitCode] = await once(python, 'close');
  if (exitCode !== 0) {
    console.error(`The server printed:\n${installation.output}`);
    process.exitCode = 1;
  }
} finally {
  await installation.dispose();
}
