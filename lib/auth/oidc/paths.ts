export const START_PATH = '/sign-in/oidc';
export const CALLBACK_PATH = '/sign-in/oidc/callback';
