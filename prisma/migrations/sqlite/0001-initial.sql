-- CreateTable
CREATE TABLE "Principal" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "active" BOOLEAN NOT NULL,
    "accountAdmin" BOOLEAN NOT NULL,
    "workspaceId" INTEGER,
    "membersUnknown" BOOLEAN NOT NULL,
    "localOnly" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Membership" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "groupId" INTEGER NOT NULL,
    "memberId" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Securable" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "subtype" TEXT,
    "parentId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" INTEGER,
    "isolated" BOOLEAN NOT NULL,
    "path" TEXT,
    "sourcesUnknown" BOOLEAN NOT NULL,
    "filtered" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "securableId" INTEGER NOT NULL,
    "granteeId" INTEGER NOT NULL,
    "privilege" TEXT NOT NULL,
    "expiresAt" BIGINT,
    "requestId" TEXT
);

-- CreateTable
CREATE TABLE "Binding" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "securableId" INTEGER NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "readOnly" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Source" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "securableId" INTEGER NOT NULL,
    "privilege" TEXT NOT NULL,
    "targetId" INTEGER,
    "lostName" TEXT
);

-- CreateTable
CREATE TABLE "Link" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "fromId" INTEGER NOT NULL,
    "toId" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "GovernedTag" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "allowedValues" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Detail" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "securableId" INTEGER NOT NULL,
    "section" TEXT NOT NULL,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Upstream" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "url" TEXT NOT NULL,
    "key" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Gap" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "securableId" INTEGER NOT NULL,
    "part" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "since" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" BIGINT NOT NULL,
    "actorId" INTEGER,
    "actorName" TEXT,
    "door" TEXT NOT NULL,
    "reason" TEXT,
    "requestId" TEXT,
    "lastId" INTEGER NOT NULL,
    "changeCount" INTEGER NOT NULL,
    "hash" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Change" (
    "revisionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT,
    "securableId" INTEGER,
    "objectKind" TEXT,
    "objectName" TEXT,
    "catalogId" INTEGER,
    "schemaId" INTEGER,
    "principalId" INTEGER,
    "otherPrincipalId" INTEGER,
    "names" TEXT NOT NULL,

    PRIMARY KEY ("revisionId", "position"),
    CONSTRAINT "Change_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SecurityEvent" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" BIGINT NOT NULL,
    "kind" TEXT NOT NULL,
    "principalId" INTEGER,
    "principalName" TEXT,
    "door" TEXT NOT NULL,
    "address" TEXT,
    "detail" TEXT
);

-- CreateTable
CREATE TABLE "SearchWord" (
    "securableId" INTEGER NOT NULL,
    "word" TEXT NOT NULL,
    "field" TEXT NOT NULL,

    PRIMARY KEY ("securableId", "word", "field")
);

-- CreateTable
CREATE TABLE "AccessRequest" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "createdAt" BIGINT NOT NULL,
    "requesterId" INTEGER NOT NULL,
    "requesterName" TEXT NOT NULL,
    "beneficiaryId" INTEGER NOT NULL,
    "beneficiaryName" TEXT NOT NULL,
    "securableId" INTEGER,
    "objectKind" TEXT NOT NULL,
    "objectName" TEXT NOT NULL,
    "blind" BOOLEAN NOT NULL,
    "privileges" TEXT NOT NULL,
    "groupId" INTEGER,
    "groupName" TEXT,
    "reason" TEXT NOT NULL,
    "until" BIGINT,
    "status" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "deciderId" INTEGER,
    "deciderName" TEXT,
    "decidedAt" BIGINT,
    "decisionNote" TEXT,
    "revision" INTEGER,
    "cancelledAt" BIGINT,
    "dueAt" BIGINT
);

-- CreateTable
CREATE TABLE "RequestApproval" (
    "requestId" TEXT NOT NULL,
    "targetId" INTEGER NOT NULL,
    "privilege" TEXT NOT NULL,
    "approverId" INTEGER NOT NULL,
    "approverName" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "until" BIGINT,

    PRIMARY KEY ("requestId", "targetId", "privilege", "approverId"),
    CONSTRAINT "RequestApproval_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "AccessRequest" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RequestComment" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "requestId" TEXT NOT NULL,
    "authorId" INTEGER NOT NULL,
    "authorName" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "text" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Notification" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "principalId" INTEGER NOT NULL,
    "at" BIGINT NOT NULL,
    "event" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "readAt" BIGINT
);

-- CreateTable
CREATE TABLE "Outbox" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "createdAt" BIGINT NOT NULL,
    "channel" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "principalId" INTEGER,
    "message" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" BIGINT,
    "lease" TEXT,
    "lastError" TEXT
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT,
    "createdAt" BIGINT NOT NULL,
    "createdBy" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "FindingDismissal" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "at" BIGINT NOT NULL,
    "principalId" INTEGER NOT NULL,
    "principalName" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "extent" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Review" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT NOT NULL,
    "objectName" TEXT NOT NULL,
    "startedAt" BIGINT NOT NULL,
    "startedBy" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "dueAt" BIGINT NOT NULL,
    "closedAt" BIGINT,
    "closedBy" TEXT,
    "edits" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "ReviewItem" (
    "reviewId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "grantId" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT NOT NULL,
    "objectName" TEXT NOT NULL,
    "granteeId" INTEGER NOT NULL,
    "granteeKind" TEXT NOT NULL,
    "granteeName" TEXT NOT NULL,
    "privilege" TEXT NOT NULL,
    "expiresAt" BIGINT,
    "decision" TEXT,
    "deciderName" TEXT,
    "decidedAt" BIGINT,
    "note" TEXT,
    "revokedIn" INTEGER,
    "goneAtClose" BOOLEAN NOT NULL DEFAULT false,
    "editedIn" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("reviewId", "position")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "principalId" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "revokedAt" BIGINT
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "principalId" INTEGER,
    "issuerId" INTEGER,
    "expiresAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "GuessCount" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "count" INTEGER NOT NULL,
    "endsAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "ConfirmedAddress" (
    "principalId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "address" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "AuthUser" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "image" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "AuthSession" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "AuthSession_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuthAccount" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "AuthAccount_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuthVerification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ScimProfile" (
    "principalId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "externalId" TEXT,
    "displayName" TEXT,
    "displayKey" TEXT,
    "givenName" TEXT,
    "familyName" TEXT,
    "deleted" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Intent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "createdAt" BIGINT NOT NULL,
    "actorId" INTEGER,
    "actorName" TEXT,
    "door" TEXT NOT NULL,
    "reason" TEXT,
    "requestId" TEXT,
    "reviewId" TEXT
);

-- CreateTable
CREATE TABLE "IntentPart" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "intentId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT NOT NULL,
    "objectName" TEXT NOT NULL,
    "principalId" INTEGER NOT NULL,
    "principalName" TEXT NOT NULL,
    "privilege" TEXT NOT NULL,
    "expiresAt" BIGINT,
    "grantId" INTEGER,
    "deciderIds" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "sent" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" BIGINT,
    "lease" TEXT,
    "leasedUntil" BIGINT,
    "note" TEXT,
    "closedAt" BIGINT,
    "revision" INTEGER,
    CONSTRAINT "IntentPart_intentId_fkey" FOREIGN KEY ("intentId") REFERENCES "Intent" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UpstreamId" (
    "factId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SyncState" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "everyMinutes" INTEGER NOT NULL DEFAULT 60,
    "requested" TEXT,
    "lease" TEXT,
    "leaseUntil" BIGINT,
    "startedAt" BIGINT,
    "progress" TEXT,
    "syncedAt" BIGINT,
    "result" TEXT
);

-- CreateTable
CREATE TABLE "Drift" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "revision" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "securableId" INTEGER,
    "since" BIGINT NOT NULL,
    "until" BIGINT NOT NULL,
    "status" TEXT NOT NULL,
    "deciderName" TEXT,
    "decidedAt" BIGINT
);

-- CreateIndex
CREATE UNIQUE INDEX "Principal_kind_name_key" ON "Principal"("kind", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Membership_groupId_memberId_key" ON "Membership"("groupId", "memberId");

-- CreateIndex
CREATE UNIQUE INDEX "Workspace_name_key" ON "Workspace"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Securable_parentId_name_kind_key" ON "Securable"("parentId", "name", "kind");

-- CreateIndex
CREATE INDEX "Grant_expiresAt_idx" ON "Grant"("expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Binding_securableId_workspaceId_key" ON "Binding"("securableId", "workspaceId");

-- CreateIndex
CREATE UNIQUE INDEX "Link_kind_fromId_toId_key" ON "Link"("kind", "fromId", "toId");

-- CreateIndex
CREATE UNIQUE INDEX "GovernedTag_key_key" ON "GovernedTag"("key");

-- CreateIndex
CREATE UNIQUE INDEX "Detail_securableId_section_key" ON "Detail"("securableId", "section");

-- CreateIndex
CREATE INDEX "Revision_at_id_idx" ON "Revision"("at", "id");

-- CreateIndex
CREATE INDEX "Revision_actorId_id_idx" ON "Revision"("actorId", "id");

-- CreateIndex
CREATE INDEX "Revision_door_id_idx" ON "Revision"("door", "id");

-- CreateIndex
CREATE INDEX "Change_securableId_revisionId_position_idx" ON "Change"("securableId", "revisionId", "position");

-- CreateIndex
CREATE INDEX "Change_catalogId_revisionId_position_idx" ON "Change"("catalogId", "revisionId", "position");

-- CreateIndex
CREATE INDEX "Change_schemaId_revisionId_position_idx" ON "Change"("schemaId", "revisionId", "position");

-- CreateIndex
CREATE INDEX "Change_principalId_revisionId_position_idx" ON "Change"("principalId", "revisionId", "position");

-- CreateIndex
CREATE INDEX "Change_otherPrincipalId_revisionId_position_idx" ON "Change"("otherPrincipalId", "revisionId", "position");

-- CreateIndex
CREATE INDEX "Change_edits_idx" ON "Change"("securableId", "revisionId") WHERE type = 'securable' OR type = 'detail' OR type = 'link';

-- CreateIndex
CREATE INDEX "Change_drops_idx" ON "Change"("revisionId", "position") WHERE after IS NULL AND (type = 'securable' OR type = 'principal');

-- CreateIndex
CREATE INDEX "SecurityEvent_principalId_id_idx" ON "SecurityEvent"("principalId", "id");

-- CreateIndex
CREATE INDEX "SearchWord_word_securableId_field_idx" ON "SearchWord"("word", "securableId", "field");

-- CreateIndex
CREATE INDEX "AccessRequest_status_createdAt_idx" ON "AccessRequest"("status", "createdAt");

-- CreateIndex
CREATE INDEX "AccessRequest_requesterId_createdAt_idx" ON "AccessRequest"("requesterId", "createdAt");

-- CreateIndex
CREATE INDEX "AccessRequest_deciderId_createdAt_idx" ON "AccessRequest"("deciderId", "createdAt");

-- CreateIndex
CREATE INDEX "AccessRequest_beneficiaryId_idx" ON "AccessRequest"("beneficiaryId");

-- CreateIndex
CREATE INDEX "AccessRequest_securableId_idx" ON "AccessRequest"("securableId");

-- CreateIndex
CREATE INDEX "AccessRequest_dueAt_idx" ON "AccessRequest"("dueAt");

-- CreateIndex
CREATE INDEX "RequestApproval_approverId_idx" ON "RequestApproval"("approverId");

-- CreateIndex
CREATE INDEX "RequestComment_requestId_id_idx" ON "RequestComment"("requestId", "id");

-- CreateIndex
CREATE INDEX "Notification_principalId_id_idx" ON "Notification"("principalId", "id");

-- CreateIndex
CREATE INDEX "Notification_principalId_readAt_idx" ON "Notification"("principalId", "readAt");

-- CreateIndex
CREATE INDEX "Outbox_dueAt_idx" ON "Outbox"("dueAt");

-- CreateIndex
CREATE INDEX "Outbox_channel_address_dueAt_idx" ON "Outbox"("channel", "address", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Webhook_name_key" ON "Webhook"("name");

-- CreateIndex
CREATE INDEX "ReviewItem_reviewId_editedIn_idx" ON "ReviewItem"("reviewId", "editedIn");

-- CreateIndex
CREATE UNIQUE INDEX "ReviewItem_reviewId_grantId_key" ON "ReviewItem"("reviewId", "grantId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_principalId_createdAt_id_idx" ON "ApiToken"("principalId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "ApiToken_createdAt_id_idx" ON "ApiToken"("createdAt", "id");

-- CreateIndex
CREATE INDEX "OneTimeLink_principalId_idx" ON "OneTimeLink"("principalId");

-- CreateIndex
CREATE INDEX "GuessCount_endsAt_idx" ON "GuessCount"("endsAt");

-- CreateIndex
CREATE UNIQUE INDEX "AuthUser_email_key" ON "AuthUser"("email");

-- CreateIndex
CREATE UNIQUE INDEX "AuthSession_token_key" ON "AuthSession"("token");

-- CreateIndex
CREATE INDEX "AuthSession_userId_idx" ON "AuthSession"("userId");

-- CreateIndex
CREATE INDEX "AuthAccount_userId_idx" ON "AuthAccount"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "AuthAccount_providerId_accountId_key" ON "AuthAccount"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "AuthVerification_identifier_idx" ON "AuthVerification"("identifier");

-- CreateIndex
CREATE INDEX "ScimProfile_externalId_idx" ON "ScimProfile"("externalId");

-- CreateIndex
CREATE INDEX "ScimProfile_displayKey_idx" ON "ScimProfile"("displayKey");

-- CreateIndex
CREATE INDEX "ScimProfile_deleted_idx" ON "ScimProfile"("deleted");

-- CreateIndex
CREATE INDEX "Intent_requestId_idx" ON "Intent"("requestId");

-- CreateIndex
CREATE INDEX "Intent_reviewId_idx" ON "Intent"("reviewId");

-- CreateIndex
CREATE INDEX "IntentPart_status_id_idx" ON "IntentPart"("status", "id");

-- CreateIndex
CREATE INDEX "IntentPart_securableId_status_id_idx" ON "IntentPart"("securableId", "status", "id");

-- CreateIndex
CREATE INDEX "IntentPart_intentId_status_id_idx" ON "IntentPart"("intentId", "status", "id");

-- CreateIndex
CREATE INDEX "IntentPart_principalId_status_idx" ON "IntentPart"("principalId", "status");

-- CreateIndex
CREATE INDEX "IntentPart_dueAt_idx" ON "IntentPart"("dueAt");

-- CreateIndex
CREATE INDEX "IntentPart_leasedUntil_idx" ON "IntentPart"("leasedUntil");

-- CreateIndex
CREATE INDEX "Drift_status_id_idx" ON "Drift"("status", "id");

-- CreateIndex
CREATE INDEX "Drift_status_securableId_idx" ON "Drift"("status", "securableId");
