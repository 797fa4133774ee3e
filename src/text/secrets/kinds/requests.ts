// Credentials in an address or a header.
import { QUOTE, rule, type SecretKind } from '../rule.ts'
import { isCode, isPlaceholder, isUnlikeAnyName } from '../values.ts'

export const inRequest: SecretKind = {
  hint: /:\/\/|bearer|basic |authorization|cookie|curl/gi,
  rules: [
    rule(String.raw`://[^\s:/@"']{0,100}:(?<secret>[^\s/"']{1,200})@(?=[\w[])`, '', (value) => !isPlaceholder(value)),
    rule(String.raw`://(?<secret>[\w-]{20,200})@(?=\w)`),
    rule(String.raw`[?&](?:key|sig|sign|signature|x-amz-signature|code)=(?<secret>[\w%+/=.-]{16,500})`, 'i'),
    rule(String.raw`/(?:web)?hooks?/(?:[\w-]{1,40}/){0,3}(?<secret>[\w-]{24,200})`, '', isUnlikeAnyName),
    rule(
      String.raw`(?:\bBearer|authorization${QUOTE}?(?:[:,]| =) ?${QUOTE}?(?:[a-z-]{3,10} )?) ?(?<secret>[\w~+/.=:-]{7,4000}[\w=])`,
      'i',
      (value) => !isPlaceholder(value) && !isCode(value) && /\d|=$|[a-z][A-Z]{2}/.test(value),
    ),
    rule(String.raw`(?:\bcookie${QUOTE}?: ?|--cookie |\s-b )${QUOTE}?(?<secret>[\w.-]{1,80}=[^\r\n"'\\]{8,4000})`, 'i'),
  ],
}
