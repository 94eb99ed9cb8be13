import { tokenCaller } from '@/lib/http/callers';
import { dispatch } from './dispatch';

export function restRoute(request: Request): Promise<Response> {
  return dispatch(request, tokenCaller);
}
