import { user, type Chapter } from '../chapter';
import { ADMIN } from '../personas';

const TEAMS = {
  platform_admins: ['morgan.hale', 'wei.zhang'],
  data_engineers: ['diego.ramos', 'hannah.fischer', 'kofi.mensah', 'yuki.tanaka', 'oliver.grant', 'sam.whitlock'],
  ml_engineers: ['amara.diallo', 'lucas.moreau', 'nina.petrova', 'arjun.mehta'],
  sales_data_owners: ['priya.nair', 'ben.carver'],
  sales_analysts: ['tom.okafor', 'sofia.rossi', 'liam.doyle', 'mei.lin', 'jonas.weber'],
  marketing_analysts: ['chloe.martin', 'omar.haddad', 'freya.lund', 'mateo.silva'],
  finance_analysts: ['grace.kim', 'henrik.olsen', 'aisha.bello'],
  controllers: ['elena.varga', 'paul.brennan'],
  people_team: ['rosa.delgado', 'ian.mackay'],
  store_managers: ['noor.rahman', 'jack.turner', 'lena.novak', 'carlos.vega', 'tara.quinn'],
  interns: ['zoe.adler', 'ravi.iyer'],
  auditors: ['ingrid.berg', 'david.cohen'],
  contractors: ['felix.baum', 'maya.stone'],
};

const NESTING = {
  analysts: ['sales_analysts', 'marketing_analysts', 'finance_analysts'],
  sales_analysts: ['interns'],
  engineering: ['data_engineers', 'ml_engineers', 'platform_admins'],
  finance_team: ['finance_analysts', 'controllers'],
};

const teams = Object.entries(TEAMS).map(
  ([team, logins]) => `
    CREATE GROUP ${team};
    ${logins.map((login) => `CREATE USER IF NOT EXISTS ${user(login)};`).join('\n')}
    ALTER GROUP ${team} ADD USER ${logins.map(user).join(', ')};`,
);
const nesting = Object.entries(NESTING).map(
  ([group, members]) => `CREATE GROUP IF NOT EXISTS ${group}; ALTER GROUP ${group} ADD GROUP ${members.join(', ')};`,
);

export const PEOPLE: Chapter[] = [
  {
    by: ADMIN,
    reason: 'Load people and teams from the directory',
    sql: `
      ${[...teams, ...nesting].join('\n')}
      CREATE SERVICE PRINCIPAL nightly_ingest;
      CREATE SERVICE PRINCIPAL dashboard_reader;
      CREATE SERVICE PRINCIPAL model_serving;
      ALTER GROUP data_engineers ADD SERVICE PRINCIPAL nightly_ingest;
      ALTER USER ${user('wei.zhang')} SET ACCOUNT ADMIN;
      ALTER METASTORE OWNER TO platform_admins;
      GRANT READ METADATA ON METASTORE TO auditors;`,
  },
  {
    by: ADMIN,
    reason: 'One workspace for jobs, one for analysis and one to try things in',
    sql: `
      CREATE WORKSPACE production;
      CREATE WORKSPACE analytics;
      CREATE WORKSPACE sandbox WITH CATALOG;
      ALTER GROUP _workspace_admins_production ADD GROUP platform_admins;
      ALTER GROUP _workspace_admins_analytics ADD GROUP platform_admins;
      ALTER GROUP _workspace_admins_sandbox ADD GROUP platform_admins;
      ALTER GROUP _workspace_users_production ADD GROUP engineering, controllers, people_team;
      ALTER GROUP _workspace_users_analytics ADD GROUP analysts, sales_data_owners, store_managers;
      ALTER GROUP _workspace_users_sandbox ADD GROUP analysts, engineering;`,
  },
];
