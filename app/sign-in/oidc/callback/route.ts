import { finishSignIn } from '@/lib/auth/oidc/sign-in';
import { signInRoute } from '@/lib/http/sign-in-route';

export const GET = signInRoute(finishSignIn);
