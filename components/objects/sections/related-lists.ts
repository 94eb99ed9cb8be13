import type { Command } from '@/lib/commands/schema';
import type { Kind } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { ListSpec } from './related-list';

const DATA: Kind[] = ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW', 'VOLUME', 'MODEL'];

export const SCHEMAS: ListSpec = {
  relation: 'children',
  title: 'Schemas',
  empty: 'No schemas',
  hint: 'Schemas hold the tables, views, volumes, functions and models.',
};

export const CONTENTS: ListSpec = {
  relation: 'children',
  title: 'Contents',
  empty: 'Nothing in this schema',
  hint: 'Its tables, views, volumes, functions and models are listed here.',
};

export const SOURCES: ListSpec = { relation: 'sources', title: 'Sources', empty: 'No sources' };

export const ON_STORAGE_CREDENTIAL: ListSpec = {
  relation: 'builtOnIt',
  title: 'Built on it',
  empty: 'No location or table uses it',
  showsPaths: true,
  build: { label: 'Create external location', kind: 'EXTERNAL LOCATION', field: 'credential' },
};

export const ON_SERVICE_CREDENTIAL: ListSpec = {
  relation: 'builtOnIt',
  title: 'Built on it',
  empty: 'No connection uses it',
  build: { label: 'Create connection', kind: 'CONNECTION', field: 'credential' },
};

export const ON_PATH: ListSpec = {
  relation: 'onItsPath',
  title: 'On its path',
  empty: 'Nothing lies on its path',
  hint: 'External tables, external volumes and managed locations under its URL are listed here.',
  showsPaths: true,
};

export const FOREIGN_CATALOGS: ListSpec = {
  relation: 'builtOnIt',
  title: 'Foreign catalogs',
  empty: 'No catalog uses it',
  build: { label: 'Create foreign catalog', kind: 'CATALOG', subtype: 'FOREIGN', field: 'connection' },
};

export const MOUNTED_CATALOGS: ListSpec = {
  relation: 'builtOnIt',
  title: 'Mounted catalogs',
  empty: 'None of its shares is mounted',
  hint: 'Mount a share to read it as a catalog.',
  build: { label: 'Mount a share', kind: 'CATALOG', subtype: 'SHARED', field: 'provider' },
};

function assets(onAdd: string, onRemove: string): NonNullable<ListSpec['edit']> {
  return {
    noun: 'assets',
    kinds: [...DATA, 'SCHEMA'],
    onAdd,
    onRemove,
    commandFor: (object, asset, present) => ({ type: 'setAsset', object, asset, present }),
  };
}

export const SHARE_ASSETS: ListSpec = {
  relation: 'assets',
  title: 'Assets',
  empty: 'No assets',
  hint: 'Add tables, views, volumes, models or whole schemas.',
  edit: {
    altersAccess: true,
    ...assets(
      "Every recipient of this share can read them, for as long as the share's owner can.",
      'Every recipient of this share loses it, unless another share gives it to them.',
    ),
  },
};

export const CLEAN_ROOM_ASSETS: ListSpec = {
  relation: 'assets',
  title: 'Assets',
  empty: 'No assets',
  hint: 'Add the data that its notebooks work on.',
  edit: assets("The clean room's notebooks can work on them.", "The clean room's notebooks can no longer work on it."),
};

function sharing(share: ObjectRef, recipient: ObjectRef, present: boolean): Command {
  const type = present ? 'grant' : 'revoke';
  return { type, object: share, privileges: ['SELECT'], grantee: recipient.name, recipient: true };
}

export const RECIPIENTS: ListSpec = {
  relation: 'recipients',
  title: 'Recipients',
  empty: 'No recipients',
  hint: 'Add one to let it read the assets.',
  edit: {
    noun: 'recipients',
    kinds: ['RECIPIENT'],
    onAdd: 'They get SELECT on the share, and can read all its assets, now and later.',
    onRemove: 'It loses SELECT on the share, and so every asset that no other share gives it.',
    controls: ['grant', 'revoke'],
    altersAccess: true,
    commandFor: sharing,
  },
};

export const SHARES: ListSpec = {
  relation: 'shares',
  title: 'Shares',
  empty: 'No shares',
  hint: 'Add one to let it read the assets.',
  edit: {
    noun: 'shares',
    kinds: ['SHARE'],
    onAdd: 'It gets SELECT on each, and can read all their assets, now and later.',
    onRemove: 'It loses SELECT on the share, and so every asset that no other share gives it.',
    altersAccess: true,
    commandFor: (recipient, share, present) => sharing(share, recipient, present),
  },
};

export const READABLE: ListSpec = {
  relation: 'readable',
  title: 'What it can read',
  description: "The assets of its shares that the share's owner can read.",
  empty: 'Nothing to read',
};

function lineage(direction: 'UPSTREAM' | 'DOWNSTREAM', description: string): Pick<ListSpec, 'description' | 'edit'> {
  return {
    description,
    edit: {
      noun: direction.toLowerCase(),
      kinds: [...DATA, 'FUNCTION', 'PROCEDURE', 'EXTERNAL LOCATION', 'EXTERNAL METADATA'],
      onAdd: 'You must be able to read them. A lineage edge gives nobody access.',
      onRemove: "Only the lineage edge goes. Nobody's access changes.",
      commandFor: (object, other, present) => ({ type: 'setLineage', object, direction, other, present }),
    },
  };
}

export const UPSTREAM: ListSpec = {
  relation: 'upstream',
  title: 'Upstream',
  empty: 'Nothing upstream',
  ...lineage('UPSTREAM', 'What it reads.'),
};

export const DOWNSTREAM: ListSpec = {
  relation: 'downstream',
  title: 'Downstream',
  empty: 'Nothing downstream',
  ...lineage('DOWNSTREAM', 'What it feeds.'),
};
