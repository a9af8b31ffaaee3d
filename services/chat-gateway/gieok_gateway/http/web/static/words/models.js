import { number } from "../core/format.js";
import { words } from "../core/language.js";

export default words({
  chatModels: ["Chat models", "대화 모델"],
  chatModelsText: [
    "Users choose one for each chat. A change is in force from the next reply.",
    "사용자가 대화마다 고를 수 있어요. 바꾸면 다음 답장부터 적용돼요.",
  ],
  summaryModels: ["Summary models", "요약 모델"],
  summaryModelsText: [
    "Users may choose these in place of the free default.",
    "사용자가 무료 기본 모델 대신 고를 수 있는 모델이에요.",
  ],
  embedder: ["Embedder", "임베딩 모델"],
  defaultModel: ["Default", "기본"],
  clients: ["Other clients", "외부 클라이언트"],
  endpoint: ["OpenAI-compatible endpoint", "OpenAI 호환 엔드포인트"],
  endpointHint: [
    "Lets users connect SillyTavern and other clients, with prompts of their own.",
    "사용자가 SillyTavern 같은 클라이언트를 연결해 자기 프롬프트를 쓸 수 있어요.",
  ],
  deleteModelText: ["Those who chose it go back to the default.", "이 모델을 쓰던 사용자는 기본 모델로 돌아가요."],

  newChatModel: ["New chat model", "새 대화 모델"],
  newSummaryModel: ["New summary model", "새 요약 모델"],
  idTaken: ["A model has that ID already.", "이미 쓰고 있는 ID예요."],
  spec: ["Model", "모델"],
  baseUrl: ["Base URL", "서버 주소"],
  baseUrlHint: [
    "Left empty, it is the provider’s address from the server’s settings.",
    "비워 두면 서버 설정에 있는 제공사 주소를 써요.",
  ],
  keyVariable: ["Variable with the key", "키가 든 환경 변수"],
  keyHint: [
    "The name of an environment variable, not the key. It begins with GIEOK_KEY_.",
    "키가 아니라 환경 변수의 이름을 적어 주세요. GIEOK_KEY_로 시작해야 해요.",
  ],
  pricePerReply: ["Price of a reply", "답장당 가격"],
  usualPrice: ["The usual price", "기본 가격"],
  pricePerTokens: ["Price of 1,000 tokens", "1,000토큰당 가격"],
  priceHint: ["Add other prices under Prices.", "다른 가격은 ‘가격’ 탭에서 추가할 수 있어요."],
  fallbacks: ["Fallbacks", "대체 모델"],
  fallbacksHint: [
    "The IDs of models that stand in when this one fails, in order, with commas between them.",
    "이 모델이 실패하면 대신할 모델의 ID를 쉼표로 나눠 순서대로 적어 주세요.",
  ],
  sizes: ["Sizes, in tokens", "크기 (토큰)"],
  context: ["Context", "컨텍스트"],
  contextHint: ["Left empty, it is learned from the server.", "비워 두면 서버의 응답을 보고 알아내요."],
  inputCap: ["Longest prompt", "최대 프롬프트"],
  longestReply: ["Longest reply", "최대 답장"],
  serverDefault: ["Left empty, the server’s setting applies.", "비워 두면 서버 설정을 따라요."],
  sampling: ["Default sampling", "기본 샘플링"],
  cost: ["Your cost for a million tokens", "100만 토큰당 원가"],
  costInput: ["Input", "입력"],
  costCached: ["Cached input", "캐시된 입력"],
  costOutput: ["Output", "출력"],

  test: ["Test", "테스트"],
  testText: [
    "These calls are real, and a provider charges for them. A model on a CPU can take minutes.",
    "실제로 호출하므로 제공사 요금이 들어요. CPU에서 도는 모델은 몇 분이 걸릴 수 있어요.",
  ],
  nothingToTest: ["There is no model to test.", "테스트할 모델이 없어요."],
  works: ["Works", "정상"],
  worksBut: ["Check", "확인 필요"],
  fails: ["Fails", "실패"],
  /** @type {Phrase<[number]>} */
  seconds: [(n) => `${number(n)} s`, (n) => `${number(n)}초`],

  stateUnknown: ["Not known", "알 수 없음"],
  lastError: ["Last error", "마지막 오류"],
  /** @type {Phrase<[number]>} */
  setContext: [(n) => `context ${number(n)}`, (n) => `컨텍스트 ${number(n)}`],
  /** @type {Phrase<[number]>} */
  learnedContext: [(n) => `context ${number(n)}, learned`, (n) => `컨텍스트 ${number(n)} (자동 감지)`],
  holdsThoughts: ["replies wait for its thought to end", "생각이 끝난 뒤에 답장 표시"],
});

export const purposes = words({
  chat: ["Chat", "대화"],
  memory: ["Memory", "기억"],
  embedding: ["Embeddings", "임베딩"],
});

export const states = words({
  unused: ["Not called yet", "호출 전"],
  ok: ["Working", "정상"],
  cuts_prompts: ["Cuts prompts", "프롬프트 잘림"],
  failing: ["Failing", "실패 중"],
  paused: ["Paused", "일시 중단"],
});

export const tests = words({
  reply: ["A reply", "답장"],
  memory_en: ["Memory in English", "영어 기억"],
  memory_ko: ["Memory in Korean", "한국어 기억"],
  embedding: ["An embedding", "임베딩"],
});

export const advice = words({
  key: [
    "Check the key in this model’s variable, and that the key may use this model.",
    "환경 변수에 든 키가 맞는지, 그 키로 이 모델을 쓸 수 있는지 확인해 주세요.",
  ],
  region: [
    "The provider does not serve this server’s region. Use Vertex AI, a router or another provider.",
    "제공사가 이 서버의 지역을 지원하지 않아요. Vertex AI나 라우터, 다른 제공사를 써 주세요.",
  ],
  quota: [
    "Add credit or raise the quota with the provider, or give this model a fallback.",
    "제공사에서 크레딧을 충전하거나 할당량을 늘려 주세요. 대체 모델을 정해 둘 수도 있어요.",
  ],
  rate_limit: [
    "Wait, ask the provider for a higher limit, or give this model a fallback.",
    "잠시 기다리거나 제공사에 한도 상향을 요청해 주세요. 대체 모델을 정해 둘 수도 있어요.",
  ],
  context: [
    "Give the server a larger context (OLLAMA_CONTEXT_LENGTH, or --ctx-size), and set the model’s context to match.",
    "서버의 컨텍스트(OLLAMA_CONTEXT_LENGTH 또는 --ctx-size)를 늘리고, 모델의 컨텍스트도 같게 맞춰 주세요.",
  ],
  not_found: [
    "Check the model’s ID and the base URL, which usually ends in /v1.",
    "모델 ID와 서버 주소를 확인해 주세요. 주소는 보통 /v1로 끝나요.",
  ],
  unreachable: [
    "Check that the server is running, and that this machine can reach its URL.",
    "모델 서버가 켜져 있는지, 이 서버에서 그 주소에 닿는지 확인해 주세요.",
  ],
  timeout: [
    "Use a faster model, or raise GIEOK_MODEL_FIRST_TOKEN_SECONDS and GIEOK_MODEL_ANSWER_SECONDS.",
    "더 빠른 모델을 쓰거나 GIEOK_MODEL_FIRST_TOKEN_SECONDS와 GIEOK_MODEL_ANSWER_SECONDS를 늘려 주세요.",
  ],
  blocked: [
    "The provider’s safety filter stopped it. Loosen that, or use another model.",
    "제공사의 안전 필터에 막혔어요. 필터를 완화하거나 다른 모델을 써 주세요.",
  ],
  bad_answer: [
    "The model did not do as it was asked. Use a stronger one, or give it a larger context.",
    "모델이 지시대로 답하지 못했어요. 더 나은 모델을 쓰거나 컨텍스트를 늘려 주세요.",
  ],
  refused: [
    "Check the model’s ID and its sampling settings. The server’s own log has the cause.",
    "모델 ID와 샘플링 설정을 확인해 주세요. 원인은 모델 서버의 로그에 있어요.",
  ],
  setup: ["Set what is missing, and restart the services.", "빠진 설정을 채우고 서비스를 다시 시작해 주세요."],
});
