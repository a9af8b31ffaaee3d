import { count, number } from "../core/format.js";
import { words } from "../core/language.js";

export default words({
  noChats: ["No chats yet", "아직 대화가 없어요"],
  noChatsText: ["Say hello to someone. They’ll remember it.", "먼저 인사를 건네 보세요. 오래 기억할 거예요."],
  findCharacter: ["Find a character", "캐릭터 둘러보기"],
  noMessages: ["Nothing said yet", "아직 나눈 말이 없어요"],
  goneCharacter: ["Unavailable character", "사라진 캐릭터"],
  characterGone: ["This character is gone. You can still read the chat.", "캐릭터가 사라져서 읽기만 할 수 있어요."],
  aFork: ["Fork", "갈라진 대화"],
  writing: ["Writing…", "답장 쓰는 중…"],

  messages: ["Messages", "대화 내용"],
  message: ["Message", "메시지"],
  beginning: ["Your story starts here.", "이야기는 여기서 시작돼요."],
  toLatest: ["Go to the latest message", "최근 메시지로 이동"],
  /** @type {Phrase<[string]>} */
  placeholder: [(name) => `Message ${name}`, (name) => `${name}에게 말 걸기`],
  /** @type {Phrase<[string]>} */
  isAi: [(name) => `${name} is an AI, not a real person.`, () => "실제 사람이 아닌 AI 캐릭터예요."],
  addAction: ["Write an *action*", "*행동* 쓰기"],
  send: ["Send", "보내기"],
  stop: ["Stop", "멈추기"],
  /** @type {Phrase<[number]>} */
  perReply: [(n) => `${count(n, "gem")} a reply`, (n) => `답장마다 젬 ${number(n)}개`],
  repliesFree: ["Replies are free", "답장 무료"],
  /** @type {Phrase<[number]>} */
  tooLong: [
    (n) => `A message holds up to ${number(n)} characters.`,
    (n) => `메시지는 ${number(n)}자까지 보낼 수 있어요.`,
  ],
  unsent: ["This message got no reply, so we kept it for you.", "답장을 받지 못한 메시지를 남겨 두었어요."],
  noReply: ["No new reply was written. Nothing was charged.", "새 답장을 쓰지 못했어요. 젬은 차감되지 않았어요."],
  safeToResend: [
    "Your message is kept here, and sending it again won’t double it.",
    "메시지는 여기 남겨 두었어요. 다시 보내도 두 번 가지 않아요.",
  ],
  givenUp: [
    "Stopped before the server answered. If it did get through, it will appear here.",
    "서버가 응답하기 전에 멈췄어요. 이미 전달됐다면 곧 여기에 나타나요.",
  ],
  /** @type {Phrase<[number]>} */
  priceRose: [
    (n) => `The price has gone up. A reply now costs ${count(n, "gem")}.`,
    (n) => `가격이 올랐어요. 이제 답장마다 젬 ${number(n)}개가 들어요.`,
  ],
  stoppedEarly: [
    "Stopped before the reply began. Nothing was charged.",
    "답장이 시작되기 전에 멈췄어요. 젬은 차감되지 않았어요.",
  ],

  again: ["Another reply", "다른 답장"],
  getReply: ["Get a reply", "답장 받기"],
  previousVariant: ["Previous version", "이전 답장"],
  nextVariant: ["Next version", "다음 답장"],
  hidden: ["Hidden from the character", "캐릭터에게 숨김"],
  noModel: ["No model", "모델 없음"],
  noModelText: [
    "This server has no model to write a reply. Here is what was recalled for it.",
    "이 서버에는 답장을 쓸 모델이 없어요. 대신 떠올린 기억을 보여 드려요.",
  ],
  brokeOff: ["This reply broke off before its end.", "답장이 끝나기 전에 끊겼어요."],
  recallSkipped: [
    "Past messages could not be searched for this reply.",
    "이 답장은 지난 대화를 찾아보지 못하고 썼어요.",
  ],
  /** @type {Phrase<[string]>} */
  stoodIn: [
    (name) => `Your model wasn’t available, so ${name} wrote this, at no higher price.`,
    (name) => `고른 모델을 쓸 수 없어 ${name} 모델이 대신 썼어요. 가격은 더 들지 않아요.`,
  ],
  shortened: [
    "Your message was too long for this model, which read only its start and end.",
    "메시지가 이 모델에는 너무 길어서 앞부분과 끝부분만 읽었어요.",
  ],
  remembered: ["What I remembered", "떠올린 기억"],
  recalledNow: ["Came to mind for this reply", "이 답장을 쓰며 떠올린 것"],
  alwaysInMind: ["Always in mind", "늘 기억하고 있는 것"],
  nothingRecalled: ["Nothing from further back came to mind.", "따로 떠올린 옛 기억은 없어요."],
  /** @type {Phrase<[number, string]>} */
  givenFooter: [
    (n, model) => `Also read: ${count(n, "recent message")}. Model: ${model}.`,
    (n, model) => `최근 메시지 ${number(n)}개도 함께 읽었어요. 모델: ${model}`,
  ],

  messageActions: ["Message actions", "메시지 메뉴"],
  editMessage: ["Edit message", "메시지 수정"],
  editHint: ["What was remembered from the old text is forgotten.", "고치기 전 내용으로 만든 기억은 지워져요."],
  nowReads: ["It now reads", "지금 내용"],
  replaceNewer: ["Replace it with my text", "내가 쓴 글로 덮어쓰기"],
  deleteMessage: ["Delete this message?", "메시지를 삭제할까요?"],
  deleteMessageText: [
    "What was remembered from it is forgotten too. This can’t be undone.",
    "이 메시지로 만든 기억도 함께 지워지고, 되돌릴 수 없어요.",
  ],
  fork: ["Fork from here", "여기서 갈라지기"],
  forked: ["This is a new fork. The original is as it was.", "새 갈래로 왔어요. 원래 대화는 그대로예요."],
  rewind: ["Rewind to here", "여기로 되감기"],
  rewindText: [
    "Every later message is deleted, with what was remembered from it. To keep them, fork instead.",
    "이 뒤의 메시지와 그 기억이 모두 지워져요. 남겨 두고 싶다면 ‘여기서 갈라지기’를 써 보세요.",
  ],
  copiesTitle: ["Another chat still shows it", "다른 대화에는 아직 남아 있어요"],
  copiesText: [
    "A fork keeps its own copy of the messages. To be rid of that text for good, remove it in these chats too.",
    "갈라진 대화는 메시지를 따로 간직해요. 완전히 지우려면 아래 대화에서도 지워 주세요.",
  ],

  chatActions: ["Chat actions", "대화 메뉴"],
  modelSettings: ["Model and replies", "모델과 답장 설정"],
  model: ["Model", "모델"],
  replyLength: ["Reply length", "답장 길이"],
  anyLength: ["As the chat calls for", "대화에 맞게"],
  shortReplies: ["Short", "짧게"],
  mediumReplies: ["Up to a few paragraphs", "몇 문단까지"],
  longReplies: ["Up to a page", "한 쪽까지"],
  /** @type {Phrase<[number]>} */
  upToTokens: [(n) => `Up to ${count(n, "token")}`, (n) => `${number(n)}토큰까지`],
  temperature: ["Temperature", "온도"],
  ownTemperature: ["The model’s own", "모델 기본값"],
  temperatureHint: ["Low is steady, and high is wild.", "낮을수록 차분하고, 높을수록 엉뚱해요."],
  newChat: ["New chat", "새 대화"],
  rename: ["Rename", "제목 바꾸기"],
  title: ["Title", "제목"],
  duplicate: ["Duplicate", "대화 복제"],
  toOriginal: ["Go to the original", "원래 대화로 가기"],
  export: ["Export", "내보내기"],
  startOver: ["Start over", "처음부터 다시"],
  startOverText: [
    "Every message in this chat is deleted, with what was remembered from it.",
    "이 대화의 메시지와 그 기억이 모두 지워져요.",
  ],
  deleteChat: ["Delete chat", "대화 삭제"],
  deleteChatText: [
    "The chat is deleted, with what was remembered from it. This can’t be undone.",
    "대화와 그 기억이 모두 지워지고, 되돌릴 수 없어요.",
  ],
});
