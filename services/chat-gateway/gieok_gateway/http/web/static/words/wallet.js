import { count, number } from "../core/format.js";
import { words } from "../core/language.js";

export const gemKinds = words({
  daily: ["Daily gems", "오늘의 젬"],
  free: ["Free gems", "무료 젬"],
  paid: ["Paid gems", "유료 젬"],
});

/** @type {Partial<Record<Api.Schema<"Entry">["type"], string>>} */
export const entryTypes = words({
  release: ["returned", "돌려받음"],
  refund: ["refunded", "환불"],
  expire: ["expired", "만료"],
  revoke: ["taken back", "회수"],
});

/** @type {Record<string, string>} */
const reasons = words({
  chat_message: ["Reply", "답장"],
  regenerate: ["Another reply", "다른 답장"],
  rewind: ["Rewind", "되감기"],
  reset: ["Start over", "처음부터 다시"],
  daily_grant: ["Daily gems", "오늘의 젬"],
  grant: ["Gift", "선물"],
  purchase: ["Purchase", "구매"],
  subscription_monthly: ["Subscription", "구독"],
  adjustment: ["Adjustment", "조정"],
  chargeback: ["Chargeback", "결제 취소"],
  hold_expired: ["Unused", "사용하지 않음"],
  expiry: ["Gems", "젬"],
});

/**
 * The operator can price reasons of their own, which are shown as they are.
 * @param {string} reason
 */
export const reasonOf = (reason) => (Object.hasOwn(reasons, reason) ? reasons[reason] : reason);

export default words({
  order: ["Daily gems are spent first, then free, then paid.", "오늘의 젬, 무료 젬, 유료 젬 순서로 써요."],
  /** @type {Phrase<[number]>} */
  held: [
    (n) => `${number(n)} more set aside for what is under way`,
    (n) => `진행 중인 일에 ${number(n)}개를 따로 잡아 두었어요`,
  ],
  expiring: ["Expiring next", "곧 사라지는 젬"],
  prices: ["Prices", "가격"],
  statement: ["Statement", "사용 내역"],
  noEntries: ["Nothing has come in or gone out yet.", "아직 내역이 없어요."],
  /** @type {Phrase<[number]>} */
  left: [(n) => `${number(n)} left`, (n) => `잔액 ${number(n)}`],
  /** @type {Phrase<[number]>} */
  short: [(n) => `You need ${count(n, "more gem")}`, (n) => `젬이 ${number(n)}개 모자라요`],
  nothingLost: [
    "Nothing was charged, and what you wrote is still there.",
    "차감된 젬은 없고, 쓰던 글도 그대로 있어요.",
  ],
  askOperator: [
    "Gems come from whoever runs this server. Your wallet shows what has come in.",
    "젬은 서버 운영자가 지급해요. 받은 내역은 지갑에서 볼 수 있어요.",
  ],
  grantYourself: [
    "As an admin you can grant yourself gems, or make replies free.",
    "관리자는 직접 젬을 지급하거나 답장을 무료로 바꿀 수 있어요.",
  ],
  toWallet: ["Open wallet", "지갑 보기"],
  toGrants: ["Open admin", "관리로 가기"],
});
