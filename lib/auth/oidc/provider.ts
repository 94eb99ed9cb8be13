import * as client from 'openid-client';
import { storableText } from '@/lib/commands/details';
import { CALLBACK_PATH } from './paths';
import type { Reason, Refused } from './refusals';

const TIMEOUT_SECONDS = 10;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** In lower case. The provider's addresses there count as verified unless it says that they are not. */
  trustedDomains: readonly string[];
}

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  issuer: string;
  subject: string;
  email?: string;
  emailVerified: boolean;
}

/** The protocol alone. Who an identity is in Grantline is not decided here. */
export interface IdentityProvider {
  /** Where the provider sends people back to. */
  callbackUrl: string;
  begin(): Promise<{ location: string; checks: Checks } | Refused>;
  identify(answer: URLSearchParams, checks: Checks): Promise<Identity | Refused>;
}

/** The provider is first asked at a sign-in, so the server starts, and tokens work, while it is down. */
export function createIdentityProvider(settings: OidcSettings, publicUrl: string): IdentityProvider {
  const callbackUrl = publicUrl + CALLBACK_PATH;
  let discovered: client.Configuration | undefined;
  const configuration = async (): Promise<client.Configuration> => (discovered ??= await discover(settings));
  return {
    callbackUrl,
    async begin() {
      const checks = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
      };
      try {
        const { href } = client.buildAuthorizationUrl(await configuration(), {
          redirect_uri: callbackUrl,
          scope: 'openid email',
          state: checks.state,
          nonce: checks.nonce,
          code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
          code_challenge_method: 'S256',
        });
        return { location: href, checks };
      } catch (error) {
        return refusal('unreachable', error);
      }
    },
    async identify(answer, checks) {
      try {
        const url = new URL(`${callbackUrl}?${answer.toString()}`);
        return await redeem(await configuration(), url, checks, settings);
      } catch (error) {
        return refusal(error instanceof client.AuthorizationResponseError ? 'denied' : 'failed', error);
      }
    },
  };
}

function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<client.Configuration> {
  const url = new URL(issuer);
  const authenticate: client.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(clientSecret)(server, ...request);
  };
  // The first checks the ID token's signature. The settings allow plain HTTP on loopback alone.
  const execute = [client.enableNonRepudiationChecks];
  if (url.protocol === 'http:') execute.push(client.allowInsecureRequests);
  return client.discovery(url, clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS });
}

async function redeem(
  config: client.Configuration,
  answer: URL,
  checks: Checks,
  { trustedDomains }: OidcSettings,
): Promise<Identity> {
  const tokens = await client.authorizationCodeGrant(config, answer, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
  // Expecting a nonce makes the library require an ID token.
  const claims = tokens.claims()!;
  // The address and the word that it is verified must come from the same place.
  const isEnough = ('email' in claims && verdictIn(claims) !== undefined) || !config.serverMetadata().userinfo_endpoint;
  const info = isEnough ? claims : await client.fetchUserInfo(config, tokens.access_token, claims.sub);
  return {
    issuer: claims.iss,
    subject: storableText(255).min(1).parse(claims.sub),
    ...addressIn('email' in info ? info : claims, trustedDomains),
  };
}

/** Entra ID has no `email_verified`. Its optional claim says that the tenant has proved the address's domain. */
function verdictIn(claims: Record<string, unknown>): unknown {
  return claims.email_verified ?? claims.xms_edov;
}

export function addressIn(
  claims: Record<string, unknown>,
  trustedDomains: readonly string[],
): Pick<Identity, 'email' | 'emailVerified'> {
  const { email } = claims;
  if (typeof email !== 'string') return { emailVerified: false };
  const isTrusted = trustedDomains.some((domain) => email.toLowerCase().endsWith(`@${domain}`));
  return { email, emailVerified: (verdictIn(claims) ?? isTrusted) === true };
}

/** The library's errors carry whole responses, tokens and all, so only its fixed words and short codes are kept. */
function refusal(refused: Reason, thrown: unknown): Refused {
  const { name, error, code, cause } = thrown as Error & { error?: unknown; code?: unknown };
  const challenged = thrown instanceof client.WWWAuthenticateChallengeError && thrown.cause[0]?.parameters.error;
  const codes = [error, challenged, code, (cause as { code?: unknown } | undefined)?.code].filter(
    (each) => typeof each === 'string' && /^([a-z_]{1,40}|[A-Z_]{1,50})$/.test(each),
  );
  return {
    refused,
    detail: [thrown instanceof client.ClientError ? thrown.message : name, ...new Set(codes)].join(', '),
  };
}
