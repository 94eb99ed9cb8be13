-- CreateTable
CREATE TABLE "Principal" (
    "id" INTEGER NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "active" BOOLEAN NOT NULL,
    "accountAdmin" BOOLEAN NOT NULL,
    "workspaceId" INTEGER,
    "membersUnknown" BOOLEAN NOT NULL,
    "localOnly" BOOLEAN NOT NULL,

    CONSTRAINT "Principal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "id" INTEGER NOT NULL,
    "groupId" INTEGER NOT NULL,
    "memberId" INTEGER NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" INTEGER NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Securable" (
    "id" INTEGER NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "subtype" TEXT COLLATE "C",
    "parentId" INTEGER NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "ownerId" INTEGER,
    "isolated" BOOLEAN NOT NULL,
    "path" TEXT COLLATE "C",
    "sourcesUnknown" BOOLEAN NOT NULL,
    "filtered" BOOLEAN NOT NULL,

    CONSTRAINT "Securable_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "granteeId" INTEGER NOT NULL,
    "privilege" TEXT COLLATE "C" NOT NULL,
    "expiresAt" BIGINT,
    "requestId" TEXT COLLATE "C",

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Binding" (
    "id" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "readOnly" BOOLEAN NOT NULL,

    CONSTRAINT "Binding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "privilege" TEXT COLLATE "C" NOT NULL,
    "targetId" INTEGER,
    "lostName" TEXT COLLATE "C",

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Link" (
    "id" INTEGER NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "fromId" INTEGER NOT NULL,
    "toId" INTEGER NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GovernedTag" (
    "id" INTEGER NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "allowedValues" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "GovernedTag_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Detail" (
    "id" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "section" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Detail_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upstream" (
    "id" INTEGER NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Upstream_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Gap" (
    "id" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "part" TEXT COLLATE "C" NOT NULL,
    "cause" TEXT COLLATE "C" NOT NULL,
    "since" BIGINT NOT NULL,

    CONSTRAINT "Gap_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" INTEGER NOT NULL,
    "at" BIGINT NOT NULL,
    "actorId" INTEGER,
    "actorName" TEXT COLLATE "C",
    "door" TEXT COLLATE "C" NOT NULL,
    "reason" TEXT COLLATE "C",
    "requestId" TEXT COLLATE "C",
    "lastId" INTEGER NOT NULL,
    "changeCount" INTEGER NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Change" (
    "revisionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "type" TEXT COLLATE "C" NOT NULL,
    "before" TEXT COLLATE "C",
    "after" TEXT COLLATE "C",
    "securableId" INTEGER,
    "objectKind" TEXT COLLATE "C",
    "objectName" TEXT COLLATE "C",
    "catalogId" INTEGER,
    "schemaId" INTEGER,
    "principalId" INTEGER,
    "otherPrincipalId" INTEGER,
    "names" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("revisionId","position")
);

-- CreateTable
CREATE TABLE "SecurityEvent" (
    "id" SERIAL NOT NULL,
    "at" BIGINT NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "principalId" INTEGER,
    "principalName" TEXT COLLATE "C",
    "door" TEXT COLLATE "C" NOT NULL,
    "address" TEXT COLLATE "C",
    "detail" TEXT COLLATE "C",

    CONSTRAINT "SecurityEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchWord" (
    "securableId" INTEGER NOT NULL,
    "word" TEXT COLLATE "C" NOT NULL,
    "field" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "SearchWord_pkey" PRIMARY KEY ("securableId","word","field")
);

-- CreateTable
CREATE TABLE "AccessRequest" (
    "id" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "requesterId" INTEGER NOT NULL,
    "requesterName" TEXT COLLATE "C" NOT NULL,
    "beneficiaryId" INTEGER NOT NULL,
    "beneficiaryName" TEXT COLLATE "C" NOT NULL,
    "securableId" INTEGER,
    "objectKind" TEXT COLLATE "C" NOT NULL,
    "objectName" TEXT COLLATE "C" NOT NULL,
    "blind" BOOLEAN NOT NULL,
    "privileges" TEXT COLLATE "C" NOT NULL,
    "groupId" INTEGER,
    "groupName" TEXT COLLATE "C",
    "reason" TEXT COLLATE "C" NOT NULL,
    "until" BIGINT,
    "status" TEXT COLLATE "C" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "deciderId" INTEGER,
    "deciderName" TEXT COLLATE "C",
    "decidedAt" BIGINT,
    "decisionNote" TEXT COLLATE "C",
    "revision" INTEGER,
    "cancelledAt" BIGINT,
    "dueAt" BIGINT,

    CONSTRAINT "AccessRequest_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RequestApproval" (
    "requestId" TEXT COLLATE "C" NOT NULL,
    "targetId" INTEGER NOT NULL,
    "privilege" TEXT COLLATE "C" NOT NULL,
    "approverId" INTEGER NOT NULL,
    "approverName" TEXT COLLATE "C" NOT NULL,
    "at" BIGINT NOT NULL,
    "until" BIGINT,

    CONSTRAINT "RequestApproval_pkey" PRIMARY KEY ("requestId","targetId","privilege","approverId")
);

-- CreateTable
CREATE TABLE "RequestComment" (
    "id" SERIAL NOT NULL,
    "requestId" TEXT COLLATE "C" NOT NULL,
    "authorId" INTEGER NOT NULL,
    "authorName" TEXT COLLATE "C" NOT NULL,
    "at" BIGINT NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "RequestComment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Notification" (
    "id" SERIAL NOT NULL,
    "principalId" INTEGER NOT NULL,
    "at" BIGINT NOT NULL,
    "event" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,
    "path" TEXT COLLATE "C" NOT NULL,
    "readAt" BIGINT,

    CONSTRAINT "Notification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Outbox" (
    "id" SERIAL NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "channel" TEXT COLLATE "C" NOT NULL,
    "address" TEXT COLLATE "C" NOT NULL,
    "principalId" INTEGER,
    "message" TEXT COLLATE "C" NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" BIGINT,
    "lease" TEXT COLLATE "C",
    "lastError" TEXT COLLATE "C",

    CONSTRAINT "Outbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "format" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "secret" TEXT COLLATE "C",
    "createdAt" BIGINT NOT NULL,
    "createdBy" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FindingDismissal" (
    "key" TEXT COLLATE "C" NOT NULL,
    "at" BIGINT NOT NULL,
    "principalId" INTEGER NOT NULL,
    "principalName" TEXT COLLATE "C" NOT NULL,
    "reason" TEXT COLLATE "C" NOT NULL,
    "extent" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "FindingDismissal_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Review" (
    "id" TEXT COLLATE "C" NOT NULL,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT COLLATE "C" NOT NULL,
    "objectName" TEXT COLLATE "C" NOT NULL,
    "startedAt" BIGINT NOT NULL,
    "startedBy" TEXT COLLATE "C" NOT NULL,
    "revision" INTEGER NOT NULL,
    "dueAt" BIGINT NOT NULL,
    "closedAt" BIGINT,
    "closedBy" TEXT COLLATE "C",
    "edits" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReviewItem" (
    "reviewId" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "grantId" INTEGER NOT NULL,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT COLLATE "C" NOT NULL,
    "objectName" TEXT COLLATE "C" NOT NULL,
    "granteeId" INTEGER NOT NULL,
    "granteeKind" TEXT COLLATE "C" NOT NULL,
    "granteeName" TEXT COLLATE "C" NOT NULL,
    "privilege" TEXT COLLATE "C" NOT NULL,
    "expiresAt" BIGINT,
    "decision" TEXT COLLATE "C",
    "deciderName" TEXT COLLATE "C",
    "decidedAt" BIGINT,
    "note" TEXT COLLATE "C",
    "revokedIn" INTEGER,
    "goneAtClose" BOOLEAN NOT NULL DEFAULT false,
    "editedIn" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "ReviewItem_pkey" PRIMARY KEY ("reviewId","position")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "principalId" INTEGER NOT NULL,
    "label" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "createdBy" TEXT COLLATE "C" NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "revokedAt" BIGINT,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "hash" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "principalId" INTEGER,
    "issuerId" INTEGER,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "OneTimeLink_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "GuessCount" (
    "key" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,
    "endsAt" BIGINT NOT NULL,

    CONSTRAINT "GuessCount_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "ConfirmedAddress" (
    "principalId" INTEGER NOT NULL,
    "address" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "ConfirmedAddress_pkey" PRIMARY KEY ("principalId")
);

-- CreateTable
CREATE TABLE "AuthUser" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "image" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthUser_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthSession" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT COLLATE "C",
    "userAgent" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthAccount" (
    "id" TEXT COLLATE "C" NOT NULL,
    "providerId" TEXT COLLATE "C" NOT NULL,
    "accountId" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "password" TEXT COLLATE "C",
    "accessToken" TEXT COLLATE "C",
    "refreshToken" TEXT COLLATE "C",
    "idToken" TEXT COLLATE "C",
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthAccount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuthVerification" (
    "id" TEXT COLLATE "C" NOT NULL,
    "identifier" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AuthVerification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScimProfile" (
    "principalId" INTEGER NOT NULL,
    "externalId" TEXT COLLATE "C",
    "displayName" TEXT COLLATE "C",
    "displayKey" TEXT COLLATE "C",
    "givenName" TEXT COLLATE "C",
    "familyName" TEXT COLLATE "C",
    "deleted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "ScimProfile_pkey" PRIMARY KEY ("principalId")
);

-- CreateTable
CREATE TABLE "Intent" (
    "id" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "actorId" INTEGER,
    "actorName" TEXT COLLATE "C",
    "door" TEXT COLLATE "C" NOT NULL,
    "reason" TEXT COLLATE "C",
    "requestId" TEXT COLLATE "C",
    "reviewId" TEXT COLLATE "C",

    CONSTRAINT "Intent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IntentPart" (
    "id" SERIAL NOT NULL,
    "intentId" TEXT COLLATE "C" NOT NULL,
    "action" TEXT COLLATE "C" NOT NULL,
    "securableId" INTEGER NOT NULL,
    "objectKind" TEXT COLLATE "C" NOT NULL,
    "objectName" TEXT COLLATE "C" NOT NULL,
    "principalId" INTEGER NOT NULL,
    "principalName" TEXT COLLATE "C" NOT NULL,
    "privilege" TEXT COLLATE "C" NOT NULL,
    "expiresAt" BIGINT,
    "grantId" INTEGER,
    "deciderIds" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "sent" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" BIGINT,
    "lease" TEXT COLLATE "C",
    "leasedUntil" BIGINT,
    "note" TEXT COLLATE "C",
    "closedAt" BIGINT,
    "revision" INTEGER,

    CONSTRAINT "IntentPart_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UpstreamId" (
    "factId" INTEGER NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "UpstreamId_pkey" PRIMARY KEY ("factId")
);

-- CreateTable
CREATE TABLE "SyncState" (
    "id" INTEGER NOT NULL,
    "everyMinutes" INTEGER NOT NULL DEFAULT 60,
    "requested" TEXT COLLATE "C",
    "lease" TEXT COLLATE "C",
    "leaseUntil" BIGINT,
    "startedAt" BIGINT,
    "progress" TEXT COLLATE "C",
    "syncedAt" BIGINT,
    "result" TEXT COLLATE "C",

    CONSTRAINT "SyncState_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Drift" (
    "id" SERIAL NOT NULL,
    "revision" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "securableId" INTEGER,
    "since" BIGINT NOT NULL,
    "until" BIGINT NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "deciderName" TEXT COLLATE "C",
    "decidedAt" BIGINT,

    CONSTRAINT "Drift_pkey" PRIMARY KEY ("id")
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
CREATE INDEX "Change_edits_idx" ON "Change"("securableId", "revisionId") WHERE (type = 'securable' OR type = 'detail' OR type = 'link');

-- CreateIndex
CREATE INDEX "Change_drops_idx" ON "Change"("revisionId", "position") WHERE (after IS NULL AND (type = 'securable' OR type = 'principal'));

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

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RequestApproval" ADD CONSTRAINT "RequestApproval_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "AccessRequest"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuthSession" ADD CONSTRAINT "AuthSession_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuthAccount" ADD CONSTRAINT "AuthAccount_userId_fkey" FOREIGN KEY ("userId") REFERENCES "AuthUser"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IntentPart" ADD CONSTRAINT "IntentPart_intentId_fkey" FOREIGN KEY ("intentId") REFERENCES "Intent"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
