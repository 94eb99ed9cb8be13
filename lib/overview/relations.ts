import type { LinkKind, Securable } from '@/lib/evaluator/facts';
import { objectsAtOrUnder } from '@/lib/evaluator/paths';
import { shareDelivers } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';

type Relation = (viewer: Viewer, object: Securable) => readonly Securable[];

function seen(viewer: Viewer, objects: Iterable<Securable>): Securable[] {
  return [...objects].filter((object) => viewer.sees(object));
}

function linked(kind: LinkKind, direction: 'from' | 'to'): Relation {
  return (viewer, { id }) => {
    const { state } = viewer;
    const links = [...(direction === 'from' ? state.linksFrom : state.linksTo).at(id)];
    const ends = links
      .filter((link) => link.kind === kind)
      .map((link) => (link.fromId === id ? link.toId : link.fromId));
    return seen(
      viewer,
      ends.map((end) => state.securable(end)),
    );
  };
}

/** A shared schema stands for what is in it, each of which the share's owner must be able to read. */
function deliveredBy(viewer: Viewer, share: Securable): Securable[] {
  return viewer
    .assetsOf(share)
    .flatMap((asset) => (asset.kind === 'SCHEMA' ? viewer.children(asset) : asset))
    .filter((asset) => shareDelivers(viewer.context, share, asset));
}

/** The objects that stand in each relation to one object, as far as the viewer may know of them. */
export const RELATIONS = {
  children: (viewer, container) => viewer.children(container),
  catalogs: (viewer, metastore) => viewer.children(metastore).filter(({ kind }) => kind === 'CATALOG'),
  sources(viewer, object) {
    const sources = viewer.seesSourcesOf(object) ? viewer.state.sourcesOf.at(object.id) : [];
    return seen(
      viewer,
      sources.flatMap(({ targetId }) => (targetId === null ? [] : viewer.state.securable(targetId))),
    );
  },
  builtOnIt: linked('BUILT ON', 'to'),
  onItsPath(viewer, { id, path }) {
    const objects = path === null ? [] : objectsAtOrUnder(viewer.state, path);
    return seen(viewer, objects).filter((object) => object.id !== id);
  },
  assets: (viewer, holder) => viewer.assetsOf(holder),
  recipients: (viewer, share) =>
    viewer
      .grantsOn(share)
      .flatMap(({ granteeId, privilege }) => (privilege === 'SELECT' && viewer.state.securables.get(granteeId)) || []),
  shares: (viewer, recipient) => viewer.sharesOf(recipient),
  readable: (viewer, recipient) =>
    seen(viewer, viewer.sharesOf(recipient)).flatMap((share) => deliveredBy(viewer, share)),
  upstream: linked('UPSTREAM', 'from'),
  downstream: linked('DOWNSTREAM', 'from'),
} satisfies Record<string, Relation>;

export type RelationName = keyof typeof RELATIONS;
