// @ts-check

/** @type {import('next').NextConfig} */
const config = {
  // Next allows one development server for each build folder.
  distDir: process.env.GRANTLINE_BUILD_DIR || '.next',
  poweredByHeader: false,
  agentRules: false,
  images: { unoptimized: true },
  // `npm test` checks types, so a start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
  // In development Next would print each action's arguments, passwords among them, and the provider's code.
  logging: { serverFunctions: false, incomingRequests: { ignore: [/\/oidc\/callback/] } },
  experimental: { serverActions: { bodySizeLimit: '32mb' } },
  // Browsers ask for this when a page's own icon is not declared yet.
  rewrites: () => [{ source: '/favicon.ico', destination: '/icon.svg' }],
};

export default config;
