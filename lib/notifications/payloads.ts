import type { WebhookFormat } from './formats';
import type { Letter } from './letter';

const LINK_TEXT = 'Open in Grantline';

/** In rich text a mention or a link is an element of its own, and text is not parsed. */
function slack({ title, body, link }: Letter): object {
  const section = (element: object): object => ({ type: 'rich_text_section', elements: [element] });
  const elements = [
    section({ type: 'text', text: title, style: { bold: true } }),
    ...(body ? [{ type: 'rich_text_quote', elements: [{ type: 'text', text: body }] }] : []),
    section({ type: 'link', url: link, text: LINK_TEXT }),
  ];
  return {
    // What a push notification shows. Slack does parse this one.
    text: title.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [{ type: 'rich_text', elements }],
  };
}

/** A TextRun takes no Markdown, unlike a TextBlock. It does expand `{{DATE(...)}}`, so two braces are kept apart. */
function teams({ title, body, link }: Letter): object {
  const paragraph = (text: string, weight: string): object => ({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text: text.replace(/\{(?=\{)/g, '{\u200B'), weight }],
  });
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [paragraph(title, 'Bolder'), ...(body ? [paragraph(body, 'Default')] : [])],
    actions: [{ type: 'Action.OpenUrl', title: LINK_TEXT, url: link }],
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

function generic({ event, at, title, body, link }: Letter): object {
  return { type: event, timestamp: new Date(at).toISOString(), data: { title, body, url: link } };
}

export const PAYLOADS: Record<WebhookFormat, (letter: Letter) => object> = { slack, teams, generic };
