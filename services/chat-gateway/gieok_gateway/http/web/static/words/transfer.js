import { count, number } from "../core/format.js";
import { words } from "../core/language.js";

export const prompts = words({
  card: ["A character card, as PNG, JSON or CHARX", "PNG, JSON, CHARX 형식의 캐릭터 카드"],
  lorebook: ["A lorebook or World Info file", "로어북이나 월드 인포 파일"],
  chat: ["A chat from SillyTavern or RisuAI", "SillyTavern이나 RisuAI에서 내보낸 대화"],
});

export default words({
  import: ["Import", "가져오기"],
  dropHere: ["Drop it here", "여기에 놓아 주세요"],
  dropKinds: ["A character card, a lorebook or a chat", "캐릭터 카드, 로어북, 대화 파일을 가져와요"],
  chooseFile: ["Choose a file, or drop it here", "파일을 고르거나 끌어다 놓으세요"],
  /** @type {Phrase<[string]>} */
  reading: [(name) => `Reading ${name}…`, (name) => `${name} 읽는 중…`],
  /** @type {Phrase<[number]>} */
  tooLarge: [(mb) => `A file may be up to ${mb} MB.`, (mb) => `파일은 ${mb}MB까지 가져올 수 있어요.`],
  nothingImported: ["Nothing was imported.", "아무것도 가져오지 않았어요."],
  needsCharacter: [
    "This file belongs to a character. Import or create the character first.",
    "캐릭터에 딸린 파일이에요. 캐릭터를 먼저 가져오거나 만들어 주세요.",
  ],
  notUnderstood: ["Worth knowing", "알아 두세요"],
  next: ["Next", "다음"],
  cardDone: ["Imported. Only you can see them.", "가져왔어요. 나에게만 보여요."],
  meet: ["Meet them", "만나러 가기"],
  lorebookFor: ["Whose lorebook is this?", "누구의 로어북인가요?"],
  /** @type {Phrase<[number]>} */
  lorebookDone: [
    (n) => `The lorebook now has ${number(n)} ${n === 1 ? "entry" : "entries"}.`,
    (n) => `이제 로어북에 항목이 ${number(n)}개 있어요.`,
  ],
  chatWith: ["Who was this chat with?", "누구와 나눈 대화인가요?"],
  messages: ["Messages", "메시지"],
  summaries: ["Ready summaries", "기존 요약"],
  modelCalls: ["Model calls", "모델 호출"],
  planText: [
    "Building memory over this chat takes about that many calls to your summary model. It starts a story of its own.",
    "이 대화를 기억하려면 요약 모델을 대략 이만큼 호출해요. 기존 기억과 섞이지 않는 새 이야기로 가져와요.",
  ],
  /** @type {Phrase<[number]>} */
  chatDone: [(n) => `${count(n, "message")} imported.`, (n) => `메시지 ${number(n)}개를 가져왔어요.`],
  memoryProgress: ["Building memory", "기억 만드는 중"],
  /** @type {Phrase<[number]>} */
  building: [
    (n) => `Building memory: ${number(n)} to go. You can chat meanwhile.`,
    (n) => `기억을 만드는 중이에요(${number(n)}개 남음). 그동안 대화해도 괜찮아요.`,
  ],
  built: ["It’s all remembered.", "모두 기억했어요."],
  openChat: ["Open the chat", "대화 열기"],
});
