import { count, number } from "../core/format.js";
import { words } from "../core/language.js";

export default words({
  adminsOnly: ["This page is for admins", "관리자만 볼 수 있어요"],
  users: ["Users", "사용자"],
  prices: ["Prices", "가격"],
  models: ["Models", "모델"],
  rules: ["Rules", "규칙"],
  featured: ["Featured", "추천"],
  usage: ["Usage", "사용량"],
  health: ["Health", "상태"],

  searchUsers: ["Search users", "사용자 검색"],
  noUsers: ["Nobody by that name", "그런 사용자가 없어요"],
  isAdmin: ["Admin", "관리자"],
  adminHint: ["Can manage every account, gem and price.", "모든 계정과 젬, 가격을 관리할 수 있어요."],
  addUser: ["Add a user", "사용자 추가"],
  userAdded: ["Send them this link", "이 링크를 전해 주세요"],
  /** @type {Phrase<[string]>} */
  userAddedText: [
    (end) => `It signs them in until they set a password, and at the latest until ${end}. It is shown only once.`,
    (end) => `비밀번호를 정할 때까지, 길어도 ${end}까지 이 링크로 로그인할 수 있어요. 지금 한 번만 보여 드려요.`,
  ],
  invite: ["New invitation", "새 초대 링크"],
  /** @type {Phrase<[string]>} */
  inviteTitle: [(name) => `Invite ${name} again?`, (name) => `${name} 님을 다시 초대할까요?`],
  inviteText: [
    "Any earlier invitation stops working. Whoever has the new link can open this account.",
    "이전 초대 링크는 더 쓸 수 없어요. 새 링크를 가진 사람은 이 계정에 들어갈 수 있어요.",
  ],
  /** @type {Phrase<[string]>} */
  eraseUser: [(name) => `Delete ${name}?`, (name) => `${name} 계정을 삭제할까요?`],
  eraseUserText: [
    "Their characters, chats and memories are erased for good.",
    "이 사용자의 캐릭터와 대화, 기억이 영영 지워져요.",
  ],
  grant: ["Grant", "지급"],
  /** @type {Phrase<[string]>} */
  grantTo: [(name) => `Gems for ${name}`, (name) => `${name} 님에게 젬 지급`],
  /** @type {Phrase<[number]>} */
  granted: [(n) => `Granted ${count(n, "gem")}`, (n) => `젬 ${number(n)}개를 지급했어요`],
  notKnownYet: [
    "No answer came, so it isn’t known yet whether this went through. Sending it again is safe: it happens only once.",
    "응답이 없어 처리됐는지 아직 알 수 없어요. 다시 보내도 한 번만 처리돼요.",
  ],
  /** @type {Phrase<[number]>} */
  earlierGrantUnknown: [
    (n) => `It isn’t known whether your last grant of ${count(n, "gem")} went through. Send it again to settle it.`,
    (n) => `지난번 젬 ${number(n)}개가 지급됐는지 아직 몰라요. 다시 보내면 한 번만 지급돼요.`,
  ],
  earlierGrantDone: [
    "Your earlier grant did go through, so this one was not made. Send it again only if you want both.",
    "지난번 지급이 이미 처리되어 이번에는 지급하지 않았어요. 추가로 지급하려면 다시 보내 주세요.",
  ],
  amount: ["Gems", "젬 개수"],
  kind: ["Kind", "종류"],
  expires: ["Expires", "만료"],
  expiresHint: [
    "Left empty, daily gems last until midnight and the others for ever.",
    "비워 두면 오늘의 젬은 자정까지, 나머지는 기한 없이 쓸 수 있어요.",
  ],
  note: ["Note, for admins only", "메모 (관리자만 봐요)"],

  newPrice: ["New price", "새 가격"],
  reason: ["Reason", "항목"],
  idHint: ["Lower-case letters, digits, _ . and -", "영문 소문자, 숫자와 _ . - 만 쓸 수 있어요."],
  priceHint: ["0 makes it free.", "0이면 무료예요."],

  safetyRules: ["Safety rules", "안전 규칙"],
  safetyHint: [
    "These open every prompt. The model is told that nothing after them can change them.",
    "모든 프롬프트의 맨 앞에 들어가요. 뒤에 오는 어떤 내용도 이 규칙을 바꿀 수 없다고 모델에게 알려요.",
  ],
  styleRules: ["Default style", "기본 문체"],
  styleHint: [
    "A character’s card, a user’s request or a client’s preset may override this.",
    "캐릭터 카드나 사용자의 요청, 클라이언트의 프리셋이 이보다 우선해요.",
  ],
  versions: ["Versions", "버전"],
  /** @type {Phrase<[number]>} */
  version: [(n) => `Version ${n}`, (n) => `버전 ${n}`],
  firstRules: ["The rules that the server began with", "서버의 처음 규칙"],
  inForce: ["In force", "적용 중"],
  view: ["View", "보기"],
  restore: ["Go back to this", "이 버전으로 되돌리기"],

  noneFeatured: [
    "Nobody is featured yet. Add a published character from below.",
    "아직 추천 캐릭터가 없어요. 아래에서 골라 추가해 보세요.",
  ],
  published: ["Published characters", "공개된 캐릭터"],
  noneLeft: ["There is nobody else to feature.", "더 추가할 캐릭터가 없어요."],
  moveUp: ["Move up", "위로"],
  moveDown: ["Move down", "아래로"],
  unfeature: ["Remove", "추천에서 빼기"],

  lastDays: ["The last 30 days", "최근 30일"],
  noUsage: ["Nothing used in the last 30 days", "최근 30일 동안 사용량이 없어요"],
  gemsSpent: ["Gems spent", "사용한 젬"],
  gemsRefunded: ["Refunded", "환불한 젬"],
  tokensIn: ["Tokens in", "입력 토큰"],
  tokensOut: ["Tokens out", "출력 토큰"],
  cached: ["Cached", "캐시"],
  cost: ["Cost", "원가"],
  calls: ["Calls", "호출"],
  failedCalls: ["Failed", "실패"],
  /** @type {Phrase<[string]>} */
  usageMissing: [
    (services) => `No answer from ${services}, so those calls are missing here.`,
    (services) => `${services}의 응답이 없어 그 호출은 빠져 있어요.`,
  ],
  byModel: ["By model", "모델별"],
  byDay: ["By day", "날짜별"],
  model: ["Model", "모델"],
  day: ["Day", "날짜"],
  replies: ["replies", "답장"],
  summaries: ["summaries", "요약"],
  embeddings: ["embeddings", "임베딩"],

  allWell: ["All is well", "모두 정상이에요"],
  needsAttention: ["Needs attention", "확인이 필요해요"],
  up: ["Up", "정상"],
  down: ["Down", "응답 없음"],
  noBroker: ["No broker", "브로커 끊김"],
  queued: ["Queued", "대기열"],
  outbox: ["Outbox", "아웃박스"],
  unconfirmed: ["Unconfirmed", "수신 미확인"],
  /** @type {Phrase<[number]>} */
  oldest: [(n) => `oldest ${number(n)} s`, (n) => `최대 ${number(n)}초`],
  backlog: ["Backlog", "밀린 작업"],
  liveWindows: ["Live summaries", "대화 중 요약"],
  bulkWindows: ["Import summaries", "가져온 대화 요약"],
  provisional: ["Only quotations so far", "아직 인용문뿐인 요약"],
  vectorsWaiting: ["To be embedded", "임베딩 대기"],
  retrying: ["Retrying", "재시도 대기"],
  deadLetters: ["Dead letters", "실패한 이벤트"],
  noDeadLetters: ["No event has been given up.", "처리하지 못한 이벤트가 없어요."],
  refresh: ["Refresh", "새로 고침"],
  replay: ["Replay", "다시 처리"],
  replayed: ["It went through", "처리했어요"],
  discard: ["Discard this event?", "이벤트를 버릴까요?"],
  discardText: ["What it was meant to do will never be done.", "이 이벤트가 하려던 일은 영영 처리되지 않아요."],
});
