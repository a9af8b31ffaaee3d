import { Problem } from "../core/api.js";
import { count, number, size } from "../core/format.js";
import { words } from "../core/language.js";

const w = words({
  brand: ["Gieok", "기억"],
  discover: ["Discover", "둘러보기"],
  chats: ["Chats", "대화"],
  wallet: ["Wallet", "지갑"],
  me: ["Me", "내 정보"],
  admin: ["Admin", "관리"],
  navigation: ["Main", "주 메뉴"],
  skip: ["Skip to content", "본문으로 건너뛰기"],
  reconnecting: ["Reconnecting…", "다시 연결하는 중…"],
  add: ["Add", "추가"],
  back: ["Back", "뒤로"],
  cancel: ["Cancel", "취소"],
  close: ["Close", "닫기"],
  copy: ["Copy", "복사"],
  copied: ["Copied", "복사했어요"],
  cannotCopy: [
    "The browser would not copy it. Select the text and copy it yourself.",
    "브라우저가 복사를 막았어요. 글을 직접 선택해서 복사해 주세요.",
  ],
  delete: ["Delete", "삭제"],
  done: ["Done", "확인"],
  edit: ["Edit", "수정"],
  name: ["Name", "이름"],
  save: ["Save", "저장"],
  saved: ["Saved", "저장했어요"],
  unsavedTitle: ["Discard your changes?", "고친 내용을 버릴까요?"],
  unsavedText: ["What you changed here has not been saved.", "아직 저장하지 않은 내용이 있어요."],
  keepEditing: ["Keep editing", "계속 쓰기"],
  discard: ["Discard", "버리기"],
  more: ["More", "더 보기"],
  showMore: ["Show more", "더 보기"],
  loading: ["Loading", "불러오는 중"],
  failed: ["That didn’t load", "불러오지 못했어요"],
  retry: ["Try again", "다시 시도"],
  free: ["Free", "무료"],
  you: ["You", "나"],
  /** @type {Phrase<[string]>} */
  image: [(text) => `[Image${text && ": "}${text}]`, (text) => `[이미지${text && ": "}${text}]`],
  /** @type {Phrase<[number]>} */
  gems: [(n) => count(n, "gem"), (n) => `젬 ${number(n)}개`],
});
export default w;

/**
 * A problem's sentence is found by its code, or else by its status.
 * @type {Record<string, string | ((problem: Problem) => string) | undefined>}
 */
const problems = words({
  offline: [
    "The server can’t be reached. Check your connection.",
    "서버에 연결할 수 없어요. 인터넷 연결을 확인해 주세요.",
  ],
  unavailable: ["The server isn’t answering. Try again soon.", "서버가 응답하지 않아요. 잠시 뒤에 다시 시도해 주세요."],
  /** @type {Phrase<[Problem]>} */
  too_few_gems: [
    (p) => `This takes ${count(p.required, "gem")}, and you have ${number(p.current)}.`,
    (p) => `젬 ${number(p.required)}개가 필요한데, 지금 ${number(p.current)}개 있어요.`,
  ],
  reply_in_progress: ["A reply is still being written.", "아직 답장을 쓰는 중이에요."],
  story_changed: [
    "The chat changed while the reply was being written. Nothing was charged.",
    "답장을 쓰는 사이에 대화가 바뀌었어요. 젬은 차감되지 않았어요.",
  ],
  interrupted: [
    "The reply was lost on the way. Nothing was charged.",
    "답장이 중간에 끊겼어요. 젬은 차감되지 않았어요.",
  ],
  /** @type {Phrase<[Problem]>} */
  price_changed: [
    (p) => `The price is now ${count(p.price, "gem")}, so nothing was done or charged. Try again to accept it.`,
    (p) =>
      `가격이 젬 ${number(p.price)}개로 바뀌어서 진행하지 않았고, 차감된 젬도 없어요. 괜찮다면 다시 시도해 주세요.`,
  ],
  message_changed: [
    "This message has changed since you opened it, so your edit was not saved.",
    "그 사이에 메시지가 바뀌어서 수정한 내용을 저장하지 않았어요.",
  ],
  bad_picture: [
    "The picture is damaged, or is not a PNG, JPEG, WebP or GIF. Nothing was saved.",
    "사진이 손상됐거나 PNG, JPEG, WebP, GIF 파일이 아니에요. 아무것도 저장하지 않았어요.",
  ],
  /** @type {Phrase<[Problem]>} */
  storage_full: [
    (p) => `This doesn’t fit in your ${size(p.limit)} of storage. Delete some chats, forks or characters first.`,
    (p) => `저장 공간(${size(p.limit)})이 모자라요. 대화나 갈라진 대화, 캐릭터를 먼저 삭제해 주세요.`,
  ],
  too_busy: [
    "Too many of your requests are still under way. Try again in a moment.",
    "아직 처리 중인 요청이 너무 많아요. 잠시 뒤에 다시 시도해 주세요.",
  ],
  too_many_unpaid_replies: [
    "Too many replies were stopped or failed before they began today. Try again later.",
    "오늘은 시작하기 전에 멈추거나 실패한 답장이 너무 많아요. 나중에 다시 시도해 주세요.",
  ],
  memory_changed: [
    "Memory has changed since you opened this. Copy your edits, and open it again.",
    "그 사이에 기억이 바뀌었어요. 고친 내용을 복사해 두고 다시 열어 주세요.",
  ],
  rules_changed: [
    "Someone has saved other rules since you opened these. Copy your edits, and reload the page.",
    "그 사이에 다른 규칙이 저장됐어요. 고친 내용을 복사해 두고 새로 고침해 주세요.",
  ],
  character_in_use: ["Delete your chats with this character first.", "이 캐릭터와 나눈 대화를 먼저 삭제해 주세요."],
  character_unavailable: ["This character was deleted or made private.", "캐릭터가 삭제됐거나 비공개로 바뀌었어요."],
  nothing_to_regenerate: ["There is no message to reply to yet.", "아직 답장할 메시지가 없어요."],
  memory_was_reset: [
    "Memory was reset after this message, so it can’t be answered again. Send a new one.",
    "이 메시지 뒤에 기억을 초기화해서 답장을 다시 받을 수 없어요. 새 메시지를 보내 주세요.",
  ],
  /** @type {Phrase<[Problem]>} */
  pin_too_large: [
    (p) =>
      `This is too long to pin: it takes ${count(p.required, "token")}, and pins have ${number(p.current)} left. Shorten it, unpin something else, or save it unpinned.`,
    (p) =>
      `고정하기에는 너무 길어요. ${number(p.required)}토큰이 필요한데 남은 자리는 ${number(p.current)}토큰이에요. 줄이거나, 다른 고정을 풀거나, 고정하지 않고 저장해 주세요.`,
  ],
  too_many_variants: [
    "This reply has as many versions as it can hold. Delete it to get a new one.",
    "이 답장은 더 만들 수 없어요. 삭제하면 새로 받을 수 있어요.",
  ],
  idempotency_key_reused: [
    "An earlier attempt got through before you changed this. Reload the page to see it.",
    "내용을 고치기 전에 보낸 요청이 이미 처리됐어요. 새로 고침해서 확인해 주세요.",
  ],
  changed_meanwhile: [
    "This was changed or deleted at the same moment. Try again.",
    "같은 순간에 다른 곳에서 바뀌었거나 삭제됐어요. 다시 시도해 주세요.",
  ],
  outcome_unknown: [
    "It isn’t known yet whether this went through. Try again: it is carried out only once.",
    "처리됐는지 아직 알 수 없어요. 다시 시도해도 한 번만 처리돼요.",
  ],
  account_erased: ["This account has been deleted.", "삭제된 계정이에요."],
  forbidden: ["You aren’t allowed to do this.", "권한이 없어요."],
  sign_up_closed: [
    "Sign-up is closed. Ask the operator for an account.",
    "가입을 받지 않아요. 운영자에게 문의해 주세요.",
  ],
  wrong_credentials: ["That login and password don’t match.", "아이디나 비밀번호가 맞지 않아요."],
  wrong_password: ["That isn’t your current password.", "현재 비밀번호가 맞지 않아요."],
  login_taken: ["Someone has that login already.", "이미 쓰고 있는 아이디예요."],
  /** @type {Phrase<[Problem]>} */
  model: [
    (p) => `The model gave no reply, and nothing was charged. ${p.detail}`,
    (p) => `모델이 답하지 못했어요. 젬은 차감되지 않았어요. (${p.detail})`,
  ],
  404: ["It’s gone, or it was never here.", "삭제되었거나 없는 항목이에요."],
  /** @type {Phrase<[Problem]>} */
  413: [(p) => p.detail, (p) => `너무 커서 받을 수 없어요. (${p.detail})`],
  /** @type {Phrase<[Problem]>} */
  422: [(p) => p.detail, (p) => `내용을 확인해 주세요. (${p.detail})`],
  /** @type {Phrase<[Problem]>} */
  429: [
    (p) => `That’s a little too fast. Try again in ${count(p.retryAfter || 1, "second")}.`,
    (p) => `요청이 너무 많아요. ${p.retryAfter || 1}초 뒤에 다시 시도해 주세요.`,
  ],
  500: ["Something went wrong on the server.", "서버에 문제가 생겼어요."],
  503: [
    "Part of the service is down for the moment. Try again soon.",
    "지금은 서비스 일부를 쓸 수 없어요. 잠시 뒤에 다시 시도해 주세요.",
  ],
});

const { unknown } = words({ unknown: ["Something went wrong.", "문제가 생겼어요."] });

/**
 * Returns one or two sentences for the user about an error.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Problem)) return unknown;
  const sentence = problems[error.code.replace(/^model_.*/, "model")] ?? problems[error.status] ?? error.detail;
  return typeof sentence === "function" ? sentence(error) : sentence || unknown;
}
