"""Words that ask something of a subject, and are none themselves. They tell a follow-up from a change of subject."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What one asks of any cover. English words are stems.
ASPECTS = _words("""
    한도 보상한도 금액 가입금액 자기부담금 부담금 부담 자기 본인 본인부담금 공제 공제금액 수수료 비율 이자
    최대 최소 최고 횟수 회 번 기간 기한 시간 일 며칠 년 개 개당 하루 연간
    서류 구비서류 증빙 영수증 필요 준비 제출 청구 신청 접수 절차 방법 조건 요건 기준 대상 범위
    보상 보장 지급 적용 면책 제외 예외 사유 계산 근거 조항 내용 요약 정리 설명 자세 전체 전부 뜻 의미 정의 차이
    limit maximum minimum amount excess deduct fee rate period deadlin long document paper claim procedur condit
    cover exclus except summar summaris explain detail more content mean
""")
# Circumstances of a case. They turn up in riders' names too, but to mention one is not to ask about that rider.
CIRCUMSTANCES = _words("도난 분실 파손 고장 음주 무면허 고의 해외 국내 theft stolen lost damag abroad")
# A follow-up that names one of a set asks the last question again with it, in place of the other.
CONTRASTS = [
    _words(line)
    for line in """
        통원 외래 입원
        도난 분실 파손 고장
        해외 국내
        상해 질병
        대인 대물
        급여 비급여
        사망 후유장해
        음주 무면허
        강아지 고양이
        출국 귀국
        theft stolen lost damag
        inpati outpati
    """.strip().splitlines()
]
