import { count, number } from "../core/format.js";
import { words } from "../core/language.js";

export const kinds = words({
  scene: ["Scene", "지금 장면"],
  direction: ["Standing requests", "진행 요청"],
  profile: ["About you", "프로필"],
  speech: ["How you talk", "말투"],
  fact: ["Facts", "사실 메모"],
  promise: ["Promises", "약속"],
  turning_point: ["Turning points", "전환점"],
  detail: ["Detail", "상세 기억"],
  episode: ["Episode", "에피소드"],
  arc: ["Arc", "큰 흐름"],
});

export const statuses = words({
  pending: ["Pending", "기다리는 중"],
  standing: ["Standing", "늘 유효"],
  kept: ["Kept", "지킴"],
  cancelled: ["Cancelled", "취소됨"],
  lapsed: ["Lapsed", "때가 지남"],
});

export const secrets = words({
  character: ["They don’t know", "캐릭터는 모름"],
  user: ["You don’t know", "나는 모름"],
});

/** @type {Record<number, string>} */
export const levels = words({
  1: ["Just met", "처음 만난 사이"],
  2: ["Warming up", "알아 가는 사이"],
  3: ["At ease", "편한 사이"],
  4: ["Close", "가까운 사이"],
  5: ["Inseparable", "둘도 없는 사이"],
});

export default words({
  memory: ["Memory", "기억"],
  /** @type {Phrase<[string]>} */
  memoryOf: [(name) => `${name}’s memory`, (name) => `${name}의 기억`],
  notes: ["Notes", "메모"],
  story: ["Story", "줄거리"],
  affinity: ["Affinity", "호감도"],
  settings: ["Settings", "설정"],

  /** @type {Phrase<[number]>} */
  used: [(percent) => `${percent}% in use`, (percent) => `${percent}% 사용 중`],
  /** @type {Phrase<[number, number]>} */
  tokens: [(n, of) => `${number(n)} of ${number(of)} tokens`, (n, of) => `${number(n)} / ${number(of)} 토큰`],
  /** @type {Phrase<[number]>} */
  nextSummary: [(n) => `Next summary in ${count(n, "turn")}`, (n) => `다음 정리까지 ${n}턴`],
  /** @type {Phrase<[number]>} */
  catchingUp: [(n) => `Catching up: ${number(n)} to go`, (n) => `기억을 정리하는 중: ${number(n)}개 남음`],
  /** @type {Phrase<[number]>} */
  provisional: [
    (n) =>
      `The model failed to summarize ${count(n, "part")} of the story. Quotations stand in until it is tried again.`,
    (n) => `모델이 이야기 ${number(n)}곳을 요약하지 못했어요. 다시 요약할 때까지 대화 일부를 그대로 기억해요.`,
  ],
  nothingYet: ["Nothing noted yet", "아직 적어 둔 게 없어요"],
  nothingYetText: [
    "As you talk, what you like, what you promise and what matters to you gathers here.",
    "이야기를 나누다 보면 취향과 약속, 소중한 순간이 여기에 쌓여요.",
  ],
  /** @type {Phrase<[number]>} */
  showAll: [(n) => `Show all ${number(n)}`, (n) => `${number(n)}개 모두 보기`],

  memoryActions: ["Memory actions", "기억 메뉴"],
  copyAll: ["Copy everything", "전체 복사"],
  editAll: ["Edit as text", "전체를 글로 수정"],
  editAllHint: [
    "One line is one memory. Add, change or remove lines, and keep the # headings.",
    "한 줄이 기억 하나예요. 줄을 더하거나 고치거나 지우되, # 제목 줄은 그대로 두세요.",
  ],
  reset: ["Reset memory", "기억 초기화"],
  resetText: [
    "Everything so far is forgotten, in every chat that shares this memory. The messages stay for you to read. This can’t be undone.",
    "이 기억을 함께 쓰는 모든 대화에서 지금까지의 일을 잊어요. 메시지는 그대로 읽을 수 있지만, 기억은 되돌릴 수 없어요.",
  ],

  blockActions: ["Actions for this memory", "이 기억의 메뉴"],
  addBlock: ["Add a memory", "기억 추가"],
  editBlock: ["Edit memory", "기억 수정"],
  text: ["What to remember", "기억할 내용"],
  inForceHint: ["It counts from the very next reply.", "바로 다음 답장부터 반영돼요."],
  category: ["Category", "분류"],
  status: ["Status", "상태"],
  due: ["Due", "날짜"],
  /** @type {Phrase<[string]>} */
  dueOn: [(date) => `Due ${date}`, (date) => date],
  when: ["When, in the story", "이야기 속 때"],
  whenExample: ["For example: whenever it rains", "예: 비가 올 때마다"],
  until: ["Holds until", "언제까지"],
  untilExample: ["For good", "계속"],
  /** @type {Phrase<[string]>} */
  temporary: [(until) => `Temporary: ${until}`, (until) => `한동안: ${until}`],
  whoKnows: ["Who knows", "아는 사람"],
  bothKnow: ["Both of you", "둘 다 앎"],
  handMade: ["Memories that you pinned or edited", "직접 고정하거나 고친 기억"],
  handMadeHint: [
    "These came from here. They stay unless you switch them off.",
    "여기서 생긴 기억이에요. 스위치를 끄면 함께 지우고, 켜 두면 남겨요.",
  ],
  /** @type {Phrase<[string]>} */
  keepThis: [(kind) => `Keep in ${kind}`, (kind) => `${kind}에 남기기`],
  pin: ["Pin", "고정"],
  unpin: ["Unpin", "고정 해제"],
  pinned: ["Pinned", "고정됨"],
  pinHint: ["Always in mind, and never changed by later chat.", "늘 기억하고, 이후 대화로 바뀌지 않아요."],
  byHand: ["Edited by you", "직접 수정함"],
  yours: ["From you", "내가 넣은 내용"],
  whenRelevant: ["Recalled when relevant", "필요할 때 떠올림"],
  forget: ["Forget this?", "이 기억을 지울까요?"],
  forgetText: ["The messages that it came from stay in the chat.", "대화 속 메시지는 그대로 남아요."],
  forgetAllText: [
    "The memories inside it go too, unless they are pinned. The messages stay.",
    "안에 담긴 기억도 고정한 것만 빼고 함께 지워져요. 메시지는 그대로 남아요.",
  ],
  showSources: ["Where it came from", "원래 대화 보기"],
  sources: ["Where it came from", "이 기억이 생긴 대화"],
  noSources: ["You added this one yourself.", "직접 추가한 기억이에요."],
  jump: ["Go to this message", "이 메시지로 이동"],
  history: ["How it changed", "바뀐 내력"],
  retired: ["No longer true", "지난 일이 됨"],

  noStory: ["The story is just beginning", "이야기가 막 시작됐어요"],
  /** @type {Phrase<[number]>} */
  noStoryText: [(n) => `The next summary is written in ${count(n, "turn")}.`, (n) => `${n}턴 뒤에 줄거리를 정리해요.`],
  /** @type {Phrase<[number]>} */
  turns: [(n) => count(n, "turn"), (n) => `${number(n)}턴`],
  /** @type {Phrase<[number]>} */
  inside: [(n) => `${number(n)} inside`, (n) => `담긴 기억 ${number(n)}개`],

  /** @type {Phrase<[number, number]>} */
  score: [(level, score) => `Level ${level} · ${score} of 100`, (level, score) => `${level}단계 · ${score} / 100`],
  /** @type {Phrase<[number, number]>} */
  chart: [
    (from, to) => `Affinity has gone from ${from} to ${to}`,
    (from, to) => `호감도 변화: 처음 ${from}, 지금 ${to}`,
  ],
  affinityOff: ["Affinity is off", "호감도를 껐어요"],
  affinityOffText: ["Switch it on in Settings.", "설정에서 다시 켤 수 있어요."],
  noAffinity: ["The chart begins with the first summary.", "첫 정리가 끝나면 그래프가 그려져요."],

  summaryModel: ["Summary model", "요약 모델"],
  defaultModel: ["Default", "기본"],
  /** @type {Phrase<[number]>} */
  modelPrice: [(n) => `${count(n, "gem")} per 1,000 tokens`, (n) => `1,000토큰마다 젬 ${number(n)}개`],
  modelHint: ["When gems run short, the free model takes over.", "젬이 모자라면 무료 모델이 대신 정리해요."],
  /** @type {Phrase<[number, number]>} */
  modelPriceRose: [
    (agreed, now) =>
      `You chose this model at ${count(agreed, "gem")}, and it now costs ${number(now)}. The free model summarizes until you accept that.`,
    (agreed, now) =>
      `젬 ${number(agreed)}개일 때 고른 모델이 ${number(now)}개로 올랐어요. 새 가격에 동의할 때까지 무료 모델이 정리해요.`,
  ],
  acceptPrice: ["Accept the new price", "새 가격에 동의"],
  interval: ["Summary interval", "요약 간격"],
  /** @type {Phrase<[number]>} */
  everyTurns: [(n) => `Every ${n} turns`, (n) => `${n}턴마다`],
  detail: ["Level of detail", "상세도"],
  detailHint: ["A chat in English gets three times as many.", "영어 대화는 이보다 세 배 길게 적어요."],
  /** @type {Phrase<[number]>} */
  lettersPerTurn: [(n) => `${n} characters a turn`, (n) => `턴당 ${n}자`],
  guideline: ["What to pay attention to", "요약 가이드라인"],
  guidelineExample: [
    "For example: keep track of who carries which item.",
    "예: 누가 어떤 물건을 가졌는지 꼭 적어 주세요.",
  ],
  persona: ["Your persona", "내 페르소나"],
  noPersona: ["Just me", "나 그대로"],
  realClock: ["Use the real date and time", "실제 날짜와 시간 쓰기"],
  realClockHint: [
    "A story with its own calendar goes without them anyway.",
    "이야기에 제 달력이 있으면 켜 두어도 쓰지 않아요.",
  ],
  useAffinity: ["Use affinity", "호감도 쓰기"],
  useAffinityHint: ["When it is off, only the story says how they feel.", "끄면 마음의 거리는 이야기만으로 정해져요."],
  startLevel: ["Where you start", "시작하는 관계"],
  growth: ["How fast you grow close", "가까워지는 속도"],
  slow: ["Slowly", "천천히"],
  normal: ["Steadily", "보통"],
  fast: ["Quickly", "빠르게"],
  useDefaults: ["Use defaults", "기본값으로"],
});
