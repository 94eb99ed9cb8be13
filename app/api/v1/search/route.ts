import { search, searchInput } from '@/lib/catalog/search';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';

export const GET = apiRoute(searchInput, (caller, input) => read(caller, (reader) => search(reader, input)));
