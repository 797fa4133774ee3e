// Invented secrets in the places where real ones turn up, and look-alikes that must stay whole. Model-labelled.
import { seededRandom } from './corpus.js'

const random = seededRandom(11)
const from = (alphabet) => (length) =>
  Array.from({ length }, (_, at) => (at === 2 ? '7' : alphabet[Math.floor(random() * alphabet.length)])).join('')
const hex = from('0123456789abcdef')
const upper = from('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')
const mixed = from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789')

const KEYS = [
  `sk-${hex(32)}`,
  `sk-proj-${mixed(48)}`,
  `sk-ant-api03-${mixed(93)}AA`,
  `LTAI${mixed(20)}`,
  `AKID${mixed(32)}`,
  `AKLT${mixed(43)}`,
  `bce-v3/ALTAK-${mixed(21)}/${hex(40)}`,
  `${hex(32)}.${mixed(16)}`,
  `AKIA${upper(16)}`,
  `AIza${mixed(35)}`,
  `ghp_${mixed(36)}`,
  `github_pat_${mixed(22)}_${mixed(59)}`,
  `glpat-${mixed(20)}`,
  `npm_${mixed(36)}`,
  `xoxb-1234567890-1234567890123-${mixed(24)}`,
  `sk_live_${mixed(24)}`,
  `hf_${mixed(34).replace(/\d/g, 'x')}`,
  `eyJ${mixed(20)}.eyJ${mixed(40)}.${mixed(43)}`,
]
const AROUND_KEYS = ['#', 'here it is: #.', '密钥是#别外传', '{"value":"#"}']

const PLACES = [
  'export PAY_TOKEN=#',
  'DB_PASSWORD="#"',
  "set $env:API_KEY='#'",
  'password: #\nhost: db',
  '  client_secret: "#"',
  '{"apiKey": "#", "region": "x"}',
  'bash({"command":"echo {\\"access_token\\": \\"#\\"}"})',
  "const secretKey = '#'",
  'aws_secret_access_key = #',
  'postgres://report:#@db.example.test:5432/orders',
  'redis://:#@cache.example.test',
  'https://api.example.test/v1?access_token=#&page=2',
  'Server=db;User Id=sa;Password=#;Encrypt=true',
  'Authorization: Bearer #',
  'curl -H "X-Api-Key: #" localhost',
  'curl -u admin:# localhost',
  'Cookie: session=#',
  'mysql -u root -p# shop',
  'deploy --password # --yes',
  'my password is #, keep it safe',
  'The password for the staging box is "#".',
  'I changed the password to # yesterday',
  '数据库密码是#，别告诉别人',
  '密码：#',
  '把密码改成#了',
  '账号admin密码#登录试试',
  'AccessKeySecret：#',
  '<password>#</password>',
  'redis-cli -h db -a # ping',
  'the admin login is root / #',
]

const PEM_BODY = `${mixed(64)}\n${mixed(64)}\n${mixed(20)}==`

/** [a text, the part of it that must not survive] */
export const SECRETS = [
  ...KEYS.flatMap((key) => AROUND_KEYS.map((place) => [place.replace('#', key), key.slice(-14)])),
  ...PLACES.flatMap((place) => [mixed(24), `Fake-${hex(6)}-pw`].map((value) => [place.replace('#', value), value])),
  [`-----BEGIN RSA PRIVATE KEY-----\n${PEM_BODY}\n-----END RSA PRIVATE KEY-----`, PEM_BODY.slice(-22)],
  [JSON.stringify({ key: `-----BEGIN OPENSSH PRIVATE KEY-----\n${PEM_BODY}` }), PEM_BODY.slice(70, 90)],
  ['my password is swordfish.', 'swordfish'],
  ['MAPS_KEY=abcd1234efgh5678ijkl', 'abcd1234'],
  ['密码是123456', '123456'],
  ['ADMIN_PASSWORD=letmein', 'letmein'],
  ['password: "correct horse battery staple"', 'horse'],
  ['the wifi password is p@ss!w0rd#1', 'w0rd'],
  ['密码是 芝麻开门2026', '芝麻开门'],
]

export const HARMLESS = [
  `commit ${hex(40)} fixed it`,
  `sha256:${hex(64)}`,
  'id 3f2b8c1e-5d4a-4b7e-9c0f-1a2b3c4d5e6f',
  'see https://docs.example.test:8443/guide?page=2#tokens',
  'git@github.com:team/shop.git and ssh://git@host.test:22/shop',
  '记住，我们的项目暗号是 TEST-CODE-7F3A',
  'the codeword is BLUE-HERON-42',
  'max_tokens: 4096, prompt_tokens=1200',
  'The token is refreshed every hour, and the password is hashed with bcrypt.',
  'The password is wrong.',
  'Send the password to the server over TLS.',
  'a token costs 0.25, and this block has 400 tokens',
  '密码是必填项，密码长度至少 8 位，token 过期了要刷新',
  '密码是多少？密码是用 bcrypt 加密的',
  'password: string',
  'const token = await getToken(user)',
  'const password = req.body.password',
  'password=hashed_password,',
  'apiKey: process.env.API_KEY',
  'API_KEY=${API_KEY} TOKEN=$TOKEN PASSWORD=<your-password>',
  'apiKeyEnv: OPENAI_API_KEY',
  '"password": "Please enter your password"',
  'PWD=/home/dev/shop',
  'Authorization: Bearer YOUR_TOKEN',
  'postgres://user:${PASSWORD}@localhost/db',
  'the sk-learn-compatible-estimator and task-1234567890-abcdefgh',
  'resolveShippingZoneForCustomer2 returns null',
  'the cache key is user-profile-v2-20260101',
]
